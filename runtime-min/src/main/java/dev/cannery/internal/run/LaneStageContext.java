package dev.cannery.internal.run;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.graph.Maker;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.StageContext;
import dev.cannery.internal.graph.Tally;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.host.Host;
import java.time.Instant;
import java.util.List;

/** Joins a generated stage to its lane. */
final class LaneStageContext implements StageContext {
    private final Lane lane;
    private final Vertex.Fused vertex;
    private final Row input;

    LaneStageContext(Lane lane, Vertex.Fused vertex, Row input) {
        this.lane = lane;
        this.vertex = vertex;
        this.input = input;
    }

    @Override
    public Row input() {
        return input;
    }

    @Override
    public Runnable output(int index, Row row) {
        return lane.connect(vertex.outputs().get(index), row);
    }

    @Override
    public Tally tally(String node, String output) {
        return lane.account(lane.run.graph.node(node), output);
    }

    @Override
    public Hosted host(
            String node, Row row, Ports ports, Maker<TransformContext, Transform> runtime, Runnable... next) {
        Host host = new Host(new NodeContext(lane.run, node), ports, List.of(row), lane.run.nextCopy(node));
        HostedTransform hosted = new HostedTransform(host, runtime, next);
        lane.host(hosted);
        hosted.open();
        return hosted;
    }

    @Override
    public void onEndOfChange(Runnable listener) {
        lane.onEndOfChange(listener);
    }

    @Override
    public Object param(String name) {
        return lane.run.arguments.value(name);
    }

    @Override
    public Instant now() {
        return vertex.inputs().get(0).table().bounded() ? lane.run.started : Instant.now();
    }
}
