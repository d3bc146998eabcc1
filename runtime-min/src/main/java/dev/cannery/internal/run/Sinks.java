package dev.cannery.internal.run;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Vertex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** A run's sinks, and their two-phase commit. */
final class Sinks {
    private final IdentityHashMap<Vertex, Sink> sinks = new IdentityHashMap<>();
    /** The sinks that are open, and whose fate is not yet settled. */
    private final List<Vertex> open = new ArrayList<>();

    private final Set<Vertex> broken = Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    void add(Vertex.Write vertex, Sink sink) {
        sinks.put(vertex, sink);
    }

    Sink of(Vertex vertex) {
        return requireNonNull(sinks.get(vertex));
    }

    void open(Vertex.Write vertex) throws Exception {
        open.add(vertex);
        broken.add(vertex);
        of(vertex).open();
        broken.remove(vertex);
    }

    /** Says that a sink has failed, so that what it holds is never published. */
    void markBroken(Vertex vertex) {
        broken.add(vertex);
    }

    /** Prepares every sink, and then commits them all: databases first, then files. A bounded one is then done. */
    void commit() {
        commit(open);
        for (int i = open.size() - 1; i >= 0; i--) {
            if (open.get(i).isBounded()) {
                open.remove(i);
            }
        }
    }

    private void commit(List<Vertex> vertices) {
        Vertex current = null;
        try {
            for (Vertex vertex : vertices) {
                current = vertex;
                of(vertex).prepare();
            }
            for (Sink.Turn turn : Sink.Turn.values()) {
                for (Vertex vertex : vertices) {
                    current = vertex;
                    if (of(vertex).turn() == turn) {
                        of(vertex).commit();
                    }
                }
            }
        } catch (Exception e) {
            broken.add(current);
            throw Failures.of(requireNonNull(current).nodes().get(0).name(), e);
        }
    }

    /** Commits one file of a failed run, if it is sound. */
    void publish(Vertex vertex) {
        for (int i = 0; i < open.size(); i++) {
            if (of(open.get(i)) == of(vertex) && of(vertex).turn() == Sink.Turn.FILE && !broken.contains(vertex)) {
                commit(List.of(vertex));
                open.remove(i);
            }
        }
    }

    /** Undoes what has not been committed. What goes wrong on the way is added to the failure that led here. */
    void abort(Throwable failure) {
        for (int i = open.size() - 1; i >= 0; i--) {
            try {
                of(open.get(i)).abort();
            } catch (Exception e) {
                failure.addSuppressed(e);
            }
        }
    }
}
