package dev.cannery.benchmark;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.Counters;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.RuntimeConstructor;
import dev.cannery.internal.graph.Stage;
import dev.cannery.internal.graph.StageContext;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.HostedTransform;
import dev.cannery.internal.run.TransformHost;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.openjdk.jmh.infra.Blackhole;

/** A generated stage without a reader or a writer. The time includes putting every column of a row into its cells. */
final class StageRun implements Evaluator, StageContext {
    private final List<Row> rows = new ArrayList<>();
    private final Row input;
    private final Stage stage;
    private final SoloContext context = new SoloContext();
    private Consumer<Cell> results;

    StageRun(Vertex.Fused vertex) throws Exception {
        Schema schema = vertex.inputs().get(0).table().schema();
        for (Map<String, Object> values : Sample.rows()) {
            Row row = new Row(schema);
            values.forEach((name, value) -> row.cell(schema.indexOf(name)).setValue(value));
            rows.add(row);
        }
        input = new Row(schema);
        stage = vertex.stage().make(this);
    }

    @Override
    public void run(Blackhole blackhole) {
        everyRow(blackhole::consume);
    }

    @Override
    public List<Object> results() {
        List<Object> values = new ArrayList<>();
        everyRow(cell -> values.add(cell.value()));
        return values;
    }

    private void everyRow(Consumer<Cell> consumer) {
        results = consumer;
        for (Row row : rows) {
            for (int i = 0; i < input.size(); i++) {
                input.cell(i).viewOf(row.cell(i));
            }
            stage.run();
        }
    }

    @Override
    public Row input() {
        return input;
    }

    @Override
    public Runnable output(int index, Row row) {
        Cell result = row.cell(row.schema().indexOf("result"));
        return () -> results.accept(result);
    }

    @Override
    public Counters counters(String node, String output) {
        return new Counters() {
            @Override
            public void reject(Row row, BadRowException cause) {
                throw cause;
            }
        };
    }

    @Override
    public Hosted host(
            String node,
            Row row,
            Ports ports,
            RuntimeConstructor<TransformContext, Transform> runtime,
            Runnable... next) {
        HostedTransform hosted = new HostedTransform(new TransformHost(context, ports, List.of(row), 0), runtime, next);
        hosted.open();
        return context.shared(HostedTransform.class, node, () -> hosted);
    }

    @Override
    public void onEndOfChange(Runnable listener) {}

    @Override
    public Object param(String name) {
        return context.param(name);
    }

    @Override
    public Instant now() {
        return Instant.EPOCH;
    }

    @Override
    public void close() throws Exception {
        context.close();
    }
}
