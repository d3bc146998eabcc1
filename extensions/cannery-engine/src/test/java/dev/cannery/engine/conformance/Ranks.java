package dev.cannery.engine.conformance;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** A user's keyed plugin: numbers the rows of each key, with a count that it keeps in its store. */
public final class Ranks implements TransformFactory<Ranks.Options> {
    @Doc("Numbers the rows of each key.")
    public record Options(@Shorthand @Doc("The key.") Column by) {}

    @Override
    public String key() {
        return "ranks";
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
        return Shape.KEYED;
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        planning.keyBy(List.of(options.by()));
        planning.runs(Counter.class, planning.output().set("rank", Type.BIGINT, options.by()));
    }

    public static final class Counter implements Transform {
        private final IntegerCell seen;
        private final IntegerCell rank;
        private final Output output;

        public Counter(TransformContext context, Column into) {
            output = context.output();
            seen = (IntegerCell) context.store().values(Schema.of(into)).cell(0);
            rank = output.row().cell(into, IntegerCell.class);
        }

        @Override
        public void process(Row input) {
            seen.set(seen.isNull() ? 1 : seen.get() + 1);
            rank.set(seen.get());
            output.emit();
        }
    }
}
