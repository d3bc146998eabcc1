package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.internal.graph.Graph;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.RunFailure;
import dev.cannery.internal.graph.Vertex;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;

/**
 * Applies each node's {@code on_error} to its bad rows, in input order: fails the run, or counts them and sends them to
 * the node's {@code rejects} output.
 */
public final class Rejects implements AutoCloseable {
    private final Execution run;
    private final Worker worker;
    private final Row row = new Row(Graph.REJECTS.schema());
    private final IdentityHashMap<Node, Runnable> outputs = new IdentityHashMap<>();
    private final Deque<BadRow> waiting = new ArrayDeque<>();
    private boolean busy;

    Rejects(Execution run) {
        this.run = run;
        this.worker = new Worker(run, null);
    }

    public void connect(Vertex.Rejects vertex) {
        outputs.put(vertex.node(), worker.connect(vertex.outputs().get(0), row));
    }

    /** Applies the node's {@code on_error} to a row whose turn has come. It returns if the run goes on. */
    void settle(BadRow bad) {
        if (bad.node().onError() == Node.OnError.FAIL) {
            throw new RunFailure(bad.describe(), null);
        }
        if (outputs.containsKey(bad.node())) {
            waiting.add(bad);
        }
        run.metrics.countBad(bad);
        run.counted(bad);
    }

    /** How many settled rows have not been sent on. */
    int waiting() {
        return waiting.size();
    }

    /** Sends the settled rows on. Those that are refused on the way join the queue. */
    public void release() {
        if (busy) {
            return;
        }
        busy = true;
        try {
            while (!waiting.isEmpty()) {
                emitWaiting();
                worker.release();
            }
        } finally {
            busy = false;
        }
    }

    private void emitWaiting() {
        try {
            for (BadRow bad = waiting.poll(); bad != null; bad = waiting.poll()) {
                bad.fill(row, run.arguments);
                requireNonNull(outputs.get(bad.node())).run();
            }
        } catch (AbortedSplit e) {
            worker.release();
        }
    }

    public void endOfInput() {
        worker.endOfInput();
    }

    @Override
    public void close() {
        worker.close();
    }
}
