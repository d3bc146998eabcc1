package dev.cannery.internal.run;

import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.Graph;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Vertex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order in which a graph's vertices come to their end. */
public final class Schedule {
    private Schedule() {}

    /** Sources in written order, and every other vertex as soon as all that feeds it has ended. */
    public static List<Vertex> of(Graph graph) {
        List<Vertex> waiting = new ArrayList<>(graph.vertices());
        List<Vertex> order = new ArrayList<>();
        Set<Flow> ended = new HashSet<>();
        while (!waiting.isEmpty()) {
            Vertex next = waiting.remove(next(waiting, ended));
            ended.addAll(next.outputs());
            order.add(next);
        }
        return order;
    }

    private static int next(List<Vertex> waiting, Set<Flow> ended) {
        int source = -1;
        for (int i = 0; i < waiting.size(); i++) {
            Vertex vertex = waiting.get(i);
            if (vertex instanceof Vertex.Read) {
                source = source < 0 ? i : source;
            } else if (vertex instanceof Vertex.Rejects rejects
                    ? isDone(rejects.node(), waiting)
                    : ended.containsAll(vertex.inputs())) {
                return i;
            }
        }
        return source;
    }

    private static boolean isDone(Node node, List<Vertex> waiting) {
        for (Vertex vertex : waiting) {
            if (vertex.nodes().contains(node)) {
                return false;
            }
        }
        return true;
    }

    /** Those of the vertices that no row reaches but through {@code rejects}. */
    static List<Vertex> fedByRejects(List<Vertex> order) {
        List<Vertex> fed = new ArrayList<>();
        Set<Flow> flows = new HashSet<>();
        for (Vertex vertex : order) {
            if (!(vertex instanceof Vertex.Read) && flows.containsAll(vertex.inputs())) {
                flows.addAll(vertex.outputs());
                fed.add(vertex);
            }
        }
        return fed;
    }
}
