package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Tally;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.host.ForwardingContext;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Joins an operator to the run. */
final class Operating extends ForwardingContext implements OperatorContext {
    private final Execution run;
    private final Vertex.Operate vertex;
    private final List<Lane> lanes = new CopyOnWriteArrayList<>();

    Operating(Execution run, Vertex.Operate vertex) {
        super(new NodeContext(run, vertex.node().name()));
        this.run = run;
        this.vertex = vertex;
    }

    /** The count of an output's rows. Those of the main one are not the node's if another of its steps follows. */
    static Tally tally(Lane lane, Vertex.Operate vertex, int output) {
        if (output == 0) {
            return vertex.leaving() ? lane.account(vertex.node(), "") : lane.unposted(vertex.node());
        }
        return lane.account(
                vertex.node(), vertex.operation().ports().outputs().get(output).name());
    }

    @Override
    public Downstream downstream(List<Row> outputs) {
        Lane lane = run.resources.add(node(), new Lane(run, null));
        lanes.add(lane);
        Runnable[] next = new Runnable[outputs.size()];
        Tally[] tallies = new Tally[next.length];
        for (int i = 0; i < next.length; i++) {
            next[i] = lane.connect(vertex.outputs().get(i), outputs.get(i));
            tallies[i] = tally(lane, vertex, i);
        }
        return new Downstream() {
            @Override
            public void emit(int output) {
                tallies[output].out++;
                try {
                    next[output].run();
                } catch (Unwinding e) {
                    lane.release();
                }
            }

            @Override
            public void reject(Row row, BadRowException cause) {
                try {
                    tallies[0].reject(row, cause);
                } catch (Unwinding e) {
                    lane.release();
                }
            }

            @Override
            public void endOfChange() {
                lane.endOfChange();
            }

            @Override
            public void release() {
                lane.release();
            }
        };
    }

    @Override
    public void drain(Source<?> results) {
        run.drain(vertex, results);
    }

    @Override
    public String describeKey(Row row, List<String> key) {
        return KeyText.of(row, key);
    }

    void endOfInput() {
        for (Lane lane : lanes) {
            if (run.graph.hasChanges()) {
                // What an operator emits at its end is one last change.
                lane.endOfChange();
                lane.release();
            }
            lane.endOfInput();
        }
    }
}
