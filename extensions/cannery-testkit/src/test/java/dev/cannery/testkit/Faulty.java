package dev.cannery.testkit;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;

/** A single-copy transform of the column {@code n} that breaks its word in the way that its option says. */
@AutoService(Factory.class)
public final class Faulty implements TransformFactory<Faulty.Options> {
    public enum Fault {
        NONE,
        DROPS,
        ADDS,
        REORDERS,
        VARIES,
        CRASHES_ON_NULL,
        CRASHES_ON_EMPTY
    }

    public record Options(@Shorthand Fault fault) {}

    @Override
    public String key() {
        return "faulty";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public Lineage lineage() {
        return Lineage.ROW_PRESERVING;
    }

    @Override
    public Shape shape() {
        return Shape.SINGLE;
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        planning.runs(Runner.class, options.fault(), planning.output().set("m", Type.BIGINT));
    }

    public static final class Runner implements Transform {
        private static final AtomicLong CALLS = new AtomicLong();

        private final Fault fault;
        private final Row input;
        private final Output output;
        private final IntegerCell result;
        private final Deque<Row> held = new ArrayDeque<>();
        private int rows;

        public Runner(TransformContext context, Fault fault, Column column) {
            this.fault = fault;
            this.input = context.input();
            this.output = context.output();
            this.result = output.row().cell(column, IntegerCell.class);
        }

        @Override
        public void process(Row row) {
            rows++;
            if (fault == Fault.REORDERS) {
                held.push(new Row(row.schema()));
                held.peek().copyFrom(row);
                return;
            }
            if (fault == Fault.CRASHES_ON_NULL) {
                result.set((Long) row.cell(0).value());
            } else if (fault == Fault.VARIES) {
                result.set(CALLS.incrementAndGet());
            }
            for (int copies = fault == Fault.ADDS ? 2 : fault == Fault.DROPS ? 0 : 1; copies > 0; copies--) {
                output.emit();
            }
        }

        @Override
        public void endOfInput() {
            if (fault == Fault.CRASHES_ON_EMPTY && rows == 0) {
                throw new IllegalStateException("no first row");
            }
            for (Row row : held) {
                input.copyFrom(row);
                output.emit();
            }
        }
    }
}
