package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.Ports;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The context of one copy of a transform's runtime. It enforces what the factory declared: no added column keeps a value
 * from the row before, {@code not null} is checked, and so is the kind of lineage.
 */
public class TransformHost extends ForwardingContext implements TransformContext {
    private final Ports ports;
    private final List<Row> inputs;
    private final int copy;
    private final List<Port> outputs = new ArrayList<>();
    private long emitted;

    /**
     * Derives the outputs' rows from the inputs'.
     *
     * @param inputs the cells in which each input's rows appear
     */
    public TransformHost(RunContext run, Ports ports, List<Row> inputs, int copy) {
        super(run);
        this.ports = ports;
        this.inputs = inputs;
        this.copy = copy;
        for (Ports.Out out : ports.outputs()) {
            Row base = inputs.get(out.base());
            outputs.add(new Port(base, out.derive().apply(base)));
        }
    }

    /** The cells in which each output's rows appear. */
    public final List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (Port port : outputs) {
            rows.add(port.row);
        }
        return rows;
    }

    /** Says what to call when the runtime emits to an output. */
    public final void connect(int output, Runnable next) {
        outputs.get(output).next = next;
    }

    /** How many rows the runtime has emitted, to any output. */
    public final long emitted() {
        return emitted;
    }

    /** Empties the added cells of a row that was not emitted. */
    public final void discard() {
        for (int i = 0; i < outputs.size(); i++) {
            outputs.get(i).clear();
        }
    }

    /** Stops the run if a {@code row_preserving} runtime has not emitted this many rows. */
    public final void expectEmitted(long expected) {
        if (emitted != expected && ports.lineage() == Lineage.ROW_PRESERVING) {
            throw new RunException("it is declared row_preserving, but gave " + emitted + " rows for " + expected
                    + ", at " + input().envelope().origin());
        }
    }

    @Override
    public final Row input() {
        return inputs.get(0);
    }

    @Override
    public final Row input(String name) {
        for (int i = 0; i < inputs.size(); i++) {
            if (ports.inputs().get(i).name().equals(name)) {
                return inputs.get(i);
            }
        }
        throw new IllegalArgumentException("the factory declares no input '" + name + "'");
    }

    @Override
    public final Output output() {
        return outputs.get(0);
    }

    @Override
    public final Output output(String name) {
        for (int i = 0; i < outputs.size(); i++) {
            if (ports.outputs().get(i).name().equals(name)) {
                return outputs.get(i);
            }
        }
        throw new IllegalArgumentException("the factory planned no output '" + name + "'");
    }

    @Override
    public final int copy() {
        return copy;
    }

    @Override
    public final boolean needsLineage() {
        return ports.needsLineage();
    }

    private final class Port implements Output {
        private final Row row;

        /** The cells that the runtime fills, and the positions of those that may not stay empty. */
        private final Cell[] added;

        private final int[] required;
        private final boolean dropsLineage = ports.needsLineage() && ports.lineage() == Lineage.DROPPED;
        private @Nullable Runnable next;

        Port(Row base, Row row) {
            this.row = row;
            Set<Cell> carried = Collections.newSetFromMap(new IdentityHashMap<>());
            for (int i = 0; i < base.size(); i++) {
                carried.add(base.cell(i));
            }
            List<Cell> own = new ArrayList<>();
            int[] indexes = new int[row.size()];
            int count = 0;
            for (int i = 0; i < row.size(); i++) {
                if (!carried.contains(row.cell(i))) {
                    own.add(row.cell(i));
                    indexes[count] = i;
                    count += row.cell(i).type().isNullable() ? 0 : 1;
                }
            }
            added = own.toArray(new Cell[0]);
            required = Arrays.copyOf(indexes, count);
        }

        @Override
        public Row row() {
            return row;
        }

        @Override
        public void emit() {
            if (dropsLineage) {
                passWith(null);
            } else {
                pass();
            }
        }

        @Override
        public void emit(List<? extends @Nullable List<String>> contributors) {
            if (ports.lineage() != Lineage.EXPLICIT) {
                throw new IllegalStateException("only a transform whose lineage is EXPLICIT names contributors");
            }
            if (ports.needsLineage()) {
                passWith(union(contributors));
            } else {
                pass();
            }
        }

        /** The envelope is the input's too, so its own lineage is put back afterwards. */
        private void passWith(@Nullable List<String> lineage) {
            Envelope envelope = row.envelope();
            boolean stated = envelope.isLineageStated();
            List<String> before = stated ? envelope.lineage() : null;
            envelope.setLineage(lineage);
            try {
                pass();
            } finally {
                if (stated) {
                    envelope.setLineage(before);
                } else {
                    envelope.resetLineage();
                }
            }
        }

        private void pass() {
            for (int index : required) {
                Cell cell = row.cell(index);
                if (cell.isNull()) {
                    throw new BadRowException("expected " + cell.type() + ", but there is no value")
                            .in(row.schema().column(index).name());
                }
            }
            emitted++;
            if (next != null) {
                next.run();
            }
            clear();
        }

        void clear() {
            for (Cell cell : added) {
                cell.clear();
            }
        }
    }

    /** The lineage of a row that these made. */
    public static @Nullable List<String> union(List<? extends @Nullable List<String>> contributors) {
        Set<String> origins = new LinkedHashSet<>();
        for (List<String> contributor : contributors) {
            if (contributor == null) {
                return null;
            }
            origins.addAll(contributor);
        }
        return List.copyOf(origins);
    }
}
