package dev.cannery.internal.run.fragment;

import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Failures;
import dev.cannery.internal.run.Schedule;
import java.util.List;

/** A job's sinks, for the one {@link Fragment} that writes them all. They commit together, as those of a plain run do. */
public final class SinkWriters {
    private final Fragment run;

    SinkWriters(Fragment run) {
        this.run = run;
    }

    /** Constructs every sink, and then opens them all. */
    public void open(List<Vertex.Write> vertices) {
        for (Vertex.Write vertex : vertices) {
            run.sinks.add(vertex, run.make(vertex.node(), vertex.sink(), run.context(vertex.node())));
        }
        for (Vertex.Write vertex : vertices) {
            try {
                run.sinks.open(vertex);
            } catch (Exception e) {
                throw broken(vertex, e);
            }
        }
    }

    public Sink sink(Vertex vertex) {
        return run.sinks.of(vertex);
    }

    /** Where a sink's bad rows go. They were counted as written when they left their worker. */
    public Sink.Refusals refusals(Vertex.Write vertex) {
        return (row, cause) -> run.refuse(vertex.node(), row, cause);
    }

    /** Sends the rows that sinks have refused on to those that read them. */
    public void releaseRefused() {
        run.rejects.release();
    }

    /** Has the sinks write what they have held back, now that all rows of a batch have come. */
    public void settle() {
        run.settle();
    }

    /** Notes that a sink has failed, and gives the exception to throw. */
    public RuntimeException broken(Vertex.Write vertex, Exception cause) {
        run.sinks.markBroken(vertex);
        return Failures.of(vertex.node().name(), cause);
    }

    /** Checks the bounds on the rows of each node that has no endless ones, now that they have all been counted. */
    public void checkEnded() {
        for (Node node : run.graph.nodes()) {
            if (run.graph.vertices().stream()
                    .allMatch(vertex -> vertex.isBounded() || !vertex.nodes().contains(node))) {
                run.metrics.checkTotals(node, false);
            }
        }
    }

    /** Checks the bounds on each node's bad rows in the middle of a stream. */
    public void checkSoFar() {
        run.graph.nodes().forEach(run.metrics::checkSoFar);
    }

    /** Prepares all sinks, and then commits them. The bounded ones are then done. */
    public void commit() {
        run.sinks.commit();
    }

    /** Publishes the files that hold nothing but rejects, since they explain a failure. */
    public void publishRejects() {
        releaseRefused();
        for (Vertex vertex : Schedule.fedByRejects(Schedule.of(run.graph))) {
            if (vertex instanceof Vertex.Write) {
                run.sinks.publish(vertex);
            }
        }
    }

    /** Undoes what has not been committed. What goes wrong on the way is added to the failure. */
    public void abort(Throwable failure) {
        run.sinks.abort(failure);
    }
}
