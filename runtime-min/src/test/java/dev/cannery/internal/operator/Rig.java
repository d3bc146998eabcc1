package dev.cannery.internal.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.Graph;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Operation;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.RuntimeConstructor;
import dev.cannery.internal.run.Arguments;
import dev.cannery.internal.run.local.Run;
import dev.cannery.internal.store.spill.Spill;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one operation on the real runner, from lists of rows to lists of text. */
public final class Rig {
    /** A budget under which a few hundred rows spill. */
    public static final long TINY = 16 << 10;

    public static final long AMPLE = 512 << 20;

    private static final int PART = 50;

    private final Graph graph = new Graph();
    private final List<Flow> flows = new ArrayList<>();
    private final List<Ports.In> inputs = new ArrayList<>();
    private final List<Ports.Out> outputs = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final Map<String, List<String>> results = new HashMap<>();
    private final long budget;
    private Lineage lineage = Lineage.EXPLICIT;
    private boolean needsLineage;
    private Spill spill;
    private Summary summary;

    public Rig(long budget) {
        this.budget = budget;
    }

    /** Adds an input. A row's origin is the table's name and its position, from 0. */
    public Rig input(Table table, List<? extends List<?>> rows, boolean first, String... key) {
        flows.addAll(graph.source(table.name(), List.of(table), Rows.class, context -> new Rows(table.name(), rows)));
        inputs.add(new Ports.In(table.name(), List.of(key), first));
        return this;
    }

    /** Adds an output, with the columns of an input that are named and then some that the runtime fills. */
    public Rig output(String name, int base, List<String> carried, Column... added) {
        Table input = flows.get(base).table();
        List<Column> columns = new ArrayList<>();
        carried.forEach(column -> columns.add(input.schema().find(column).orElseThrow()));
        columns.addAll(List.of(added));
        Schema schema = Schema.of(columns);
        tables.add(new Table(name, schema, List.of(), input.changes(), true));
        outputs.add(new Ports.Out(name, base, row -> {
            List<Cell> cells = new ArrayList<>();
            columns.forEach(
                    column -> cells.add(carried.contains(column.name()) ? row.cell(column) : Cell.of(column.type())));
            return new Row(schema, cells, row.envelope());
        }));
        return this;
    }

    /** Shows each row's lineage after its values. */
    public Rig withLineage() {
        needsLineage = true;
        return this;
    }

    public Rig rowPreserving() {
        lineage = Lineage.ROW_PRESERVING;
        return this;
    }

    public Rig rejecting() {
        graph.node("it").onError(Node.OnError.REJECT);
        return this;
    }

    public Rig run(Shape shape, Operator.Factory algorithm, RuntimeConstructor<TransformContext, Transform> runtime) {
        Ports ports = new Ports(lineage, needsLineage, inputs, outputs);
        Operation operation = new Operation(shape, algorithm, ports, Transform.class, context -> {
            spill = Spill.of(context);
            return runtime.make(context);
        });
        List<Flow> made = new ArrayList<>(
                graph.operation("it", flows, tables, operation, Collections.nCopies(flows.size(), true), true));
        if (graph.node("it").onError() == Node.OnError.REJECT) {
            made.addAll(graph.rejects("it"));
        }
        for (Flow flow : made) {
            List<String> rows = new ArrayList<>();
            results.put(flow.table().name(), rows);
            graph.sink(
                    "to-" + flow.table().name(), flow, Sink.class, context -> (row, refusals) -> new Lines(row, rows));
        }
        System.setProperty(Spill.BUDGET_PROPERTY, Long.toString(budget));
        try {
            summary =
                    new Run(graph, new Arguments(List.of(), Map.of(), Map.of()), new RunOptions().threads(3)).execute();
        } finally {
            System.clearProperty(Spill.BUDGET_PROPERTY);
        }
        return this;
    }

    /** An output's rows as lists of values; on a change stream, with {@code ;} after those of each source change. */
    public List<String> rows(String output) {
        return results.get(output);
    }

    public List<String> remarks() {
        return summary.node("it").remarks();
    }

    /** Checks that the run used the disk if and only if its budget was tiny. */
    public Rig spilledIfTiny() {
        assertThat(spill.fileSize() > 0).as("spilled").isEqualTo(budget == TINY);
        return this;
    }

    private static final class Rows implements Source<Integer> {
        private final String name;
        private final List<? extends List<?>> rows;
        private int next;

        Rows(String name, List<? extends List<?>> rows) {
            this.name = name;
            this.rows = rows;
        }

        @Override
        public Reader<Integer> reader(SourceOutputs outputs) {
            Output output = outputs.table(0);
            return new Reader<>() {
                @Override
                public Integer next() {
                    return next * PART < rows.size() ? next++ * PART : null;
                }

                @Override
                public void read(Integer from) {
                    for (int i = from; i < Math.min(rows.size(), from + PART); i++) {
                        for (int column = 0; column < output.row().size(); column++) {
                            output.row().cell(column).setValue(rows.get(i).get(column));
                        }
                        output.row().envelope().setOrigin(name, i);
                        output.emit();
                    }
                }
            };
        }
    }

    private final class Lines implements Sink.Writer {
        private final Row row;
        private final List<String> target;
        private final List<String> held = new ArrayList<>();

        Lines(Row row, List<String> target) {
            this.row = row;
            this.target = target;
        }

        @Override
        public void write() {
            held.add(
                    row.values().values() + (needsLineage ? " " + row.envelope().lineage() : ""));
        }

        @Override
        public void endOfChange() {
            held.add(";");
        }

        @Override
        public int buffered() {
            return 0;
        }

        @Override
        public void flush() {
            for (String line : held) {
                boolean emptyChange = line.equals(";")
                        && (target.isEmpty() || target.get(target.size() - 1).equals(";"));
                if (!emptyChange) {
                    target.add(line);
                }
            }
            held.clear();
        }
    }
}
