package dev.cannery.internal.run;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Counters;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.graph.Vertex;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives an operator the workers through which its results reach the rest of the graph. */
public final class RunOperatorContext extends ForwardingContext implements OperatorContext {
    private final Execution run;
    private final Vertex.Operate vertex;
    private final List<Worker> workers = new CopyOnWriteArrayList<>();

    public RunOperatorContext(Execution run, Vertex.Operate vertex) {
        super(run.context(vertex.node().name()));
        this.run = run;
        this.vertex = vertex;
    }

    /** The count of an output's rows. Those of the main one are not the node's if another of its steps follows. */
    static Counters counters(Worker worker, Vertex.Operate vertex, int output) {
        if (output == 0) {
            return vertex.leaving() ? worker.counters(vertex.node(), "") : worker.unposted(vertex.node());
        }
        return worker.counters(
                vertex.node(), vertex.operation().ports().outputs().get(output).name());
    }

    @Override
    public Downstream downstream(List<Row> outputs) {
        Worker worker = run.resources.add(node(), new Worker(run, null));
        workers.add(worker);
        Runnable[] next = new Runnable[outputs.size()];
        Counters[] counters = new Counters[next.length];
        for (int i = 0; i < next.length; i++) {
            next[i] = worker.connect(vertex.outputs().get(i), outputs.get(i));
            counters[i] = counters(worker, vertex, i);
        }
        return new Downstream() {
            @Override
            public void emit(int output) {
                counters[output].out++;
                try {
                    next[output].run();
                } catch (AbortedSplit e) {
                    worker.release();
                }
            }

            @Override
            public void reject(Row row, BadRowException cause) {
                try {
                    counters[0].reject(row, cause);
                } catch (AbortedSplit e) {
                    worker.release();
                }
            }

            @Override
            public void endOfChange() {
                worker.endOfChange();
            }

            @Override
            public void release() {
                worker.release();
            }
        };
    }

    @Override
    public void drain(Source<?> results) {
        run.drain(vertex, results);
    }

    public void endOfInput() {
        for (Worker worker : workers) {
            if (run.graph.hasChanges()) {
                // What an operator emits at its end is one last change.
                worker.endOfChange();
                worker.release();
            }
            worker.endOfInput();
        }
    }
}
