package dev.cannery.engine.internal;

import dev.cannery.api.plan.Shape;
import dev.cannery.internal.graph.Flow;
import dev.cannery.internal.graph.Graph;
import dev.cannery.internal.graph.Node;
import dev.cannery.internal.graph.Operation;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.operator.Sort;
import dev.cannery.internal.run.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A graph cut into segments, in the order in which one process would bring them to their end. */
public final class JobLayout {
    private final Graph graph;
    private final boolean changes;
    private final List<Vertex> schedule;
    /** The source or operator with which each segment but the last begins. */
    private final List<Vertex> heads = new ArrayList<>();

    private final List<Vertex.Write> sinks = new ArrayList<>();
    private final List<Segment> segments = new ArrayList<>();

    JobLayout(Graph graph) {
        this.graph = graph;
        this.changes = graph.hasChanges();
        this.schedule = Schedule.of(graph);
        for (Vertex vertex : schedule) {
            if (vertex instanceof Vertex.Read || vertex instanceof Vertex.Operate) {
                heads.add(vertex);
            }
        }
        heads.sort(Comparator.comparing(head -> !head.isBounded()));
        for (Vertex vertex : graph.vertices()) {
            if (vertex instanceof Vertex.Write write) {
                sinks.add(write);
            }
        }
        Map<String, Integer> namesakes = new HashMap<>();
        for (Vertex head : heads) {
            String name = name(head);
            int count = namesakes.merge(name, 1, Integer::sum);
            String id = count == 1 ? name : name + " #" + count;
            segments.add(new Segment(segments.size(), kind(head), id, targets(head), head.isBounded()));
        }
        boolean bounded = heads.stream().allMatch(Vertex::isBounded);
        segments.add(new Segment(heads.size(), Segment.Kind.COMMITTER, "sinks", List.of(), bounded));
    }

    private static String name(Vertex head) {
        String node = head.nodes().get(0).name();
        return head instanceof Vertex.Read
                ? "source " + node
                : "node " + node + " on " + head.inputs().get(0).table().name();
    }

    private static Segment.Kind kind(Vertex head) {
        if (!(head instanceof Vertex.Operate operate)) {
            return Segment.Kind.READ;
        }
        Operation operation = operate.operation();
        if (operation.shape() == Shape.KEYED
                && !operation.ports().inputs().get(0).key().isEmpty()) {
            return Segment.Kind.KEYED;
        }
        return operation.type() == Sort.class ? Segment.Kind.SPREAD : Segment.Kind.SINGLE;
    }

    private List<Integer> targets(Vertex head) {
        Set<Integer> targets = new TreeSet<>(Set.of(heads.size()));
        reach(List.of(head)).forEach(vertex -> targets.add(segmentOf(vertex)));
        targets.remove(-1);
        return List.copyOf(targets);
    }

    /** The vertices to which rows come from these, good or bad, without passing through an operator. */
    private List<Vertex> reach(List<? extends Vertex> starts) {
        Set<Flow> flows = new HashSet<>();
        Set<Node> nodes = new HashSet<>();
        for (Vertex start : starts) {
            flows.addAll(start.outputs());
            nodes.addAll(start.nodes());
        }
        List<Vertex> reached = new ArrayList<>();
        for (Vertex vertex : schedule) {
            if (vertex instanceof Vertex.Rejects rejects
                    ? nodes.contains(rejects.node())
                    : !Collections.disjoint(flows, vertex.inputs())) {
                reached.add(vertex);
                if (!(vertex instanceof Vertex.Operate)) {
                    flows.addAll(vertex.outputs());
                    nodes.addAll(vertex.nodes());
                }
            }
        }
        return reached;
    }

    public List<Segment> segments() {
        return Collections.unmodifiableList(segments);
    }

    public Segment committer() {
        return segments.get(heads.size());
    }

    /** The segments that send packets to one. */
    public List<Segment> feeders(Segment segment) {
        return segments.stream()
                .filter(feeder -> feeder.targets().contains(segment.index()))
                .toList();
    }

    /** Whether a packet is the last of a bounded source's share. */
    public boolean endsShare(Packet packet) {
        int sender = Outbox.metricsSender(packet);
        return sender >= 0
                && segments.get(sender).kind() == Segment.Kind.READ
                && segments.get(sender).bounded();
    }

    /** The source or operator of any segment but the committer. */
    public Vertex head(Segment segment) {
        return heads.get(segment.index());
    }

    /** Whether any table is a change stream, so that the ends of changes matter. */
    public boolean hasChanges() {
        return changes;
    }

    Graph graph() {
        return graph;
    }

    /** The sinks, which are the committer's inputs. */
    List<Vertex.Write> sinks() {
        return sinks;
    }

    /** The index of the segment that takes a vertex's input from other tasks, or -1 if the vertex is per-row. */
    int segmentOf(Vertex vertex) {
        return vertex instanceof Vertex.Write ? heads.size() : heads.indexOf(vertex);
    }

    /** The outputs of bad rows that a segment's tasks may fill. */
    List<Vertex.Rejects> rejects(Segment segment) {
        return reach(segment.kind() == Segment.Kind.COMMITTER ? sinks : List.of(head(segment))).stream()
                .filter(Vertex.Rejects.class::isInstance)
                .map(Vertex.Rejects.class::cast)
                .toList();
    }
}
