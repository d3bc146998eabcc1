package dev.cannery.internal.graph;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The vertices of a pipeline, each after those that it reads. Generated code calls these methods in that order. */
public final class Graph {
    /** The columns of every {@code rejects} output. */
    public static final Table REJECTS = new Table(
            "rejects",
            Schema.of(
                    new Column("origin", Type.STRING),
                    new Column("node", Type.STRING),
                    new Column("field", Type.STRING),
                    new Column("message", Type.STRING),
                    new Column("row", Type.STRING)));

    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final ResyncPlan resyncs = new ResyncPlan(new ArrayList<>(), new ArrayList<>());

    /** The node of this name, which is added if it is new. */
    public Node node(String name) {
        Node node = nodes.get(name);
        if (node == null) {
            node = new Node(name);
            nodes.put(name, node);
        }
        return node;
    }

    public List<Flow> source(
            String node, List<Table> tables, Class<?> runtime, RuntimeConstructor<RunContext, Source<?>> source) {
        return add(new Vertex.Read(node(node), flows(tables), runtime, source));
    }

    public List<Flow> stage(
            List<String> names, Flow input, List<Table> outputs, RuntimeConstructor<StageContext, Stage> stage) {
        List<Node> fused = new ArrayList<>();
        for (String name : names) {
            fused.add(node(name));
        }
        return add(new Vertex.Fused(fused, List.of(input), flows(outputs), stage));
    }

    public List<Flow> union(List<Flow> inputs, Table output) {
        return add(new Vertex.Union(inputs, flows(List.of(output))));
    }

    public List<Flow> operation(
            String node,
            List<Flow> inputs,
            List<Table> outputs,
            Operation operation,
            List<Boolean> entering,
            boolean leaving) {
        return add(new Vertex.Operate(node(node), inputs, flows(outputs), operation, entering, leaving));
    }

    public List<Flow> rejects(String node) {
        boolean bounded = true;
        for (Vertex vertex : vertices) {
            bounded &= vertex.isBounded() || !vertex.nodes().contains(node(node));
        }
        return add(new Vertex.Rejects(node(node), flows(List.of(REJECTS.withBounded(bounded)))));
    }

    public void sink(String node, Flow input, Class<?> runtime, RuntimeConstructor<RunContext, Sink> sink) {
        add(new Vertex.Write(node(node), List.of(input), runtime, sink));
    }

    public ResyncPlan resyncs() {
        return resyncs;
    }

    private List<Flow> add(Vertex vertex) {
        vertices.add(vertex);
        return vertex.outputs();
    }

    private static List<Flow> flows(List<Table> tables) {
        List<Flow> flows = new ArrayList<>();
        for (Table table : tables) {
            flows.add(new Flow(table));
        }
        return flows;
    }

    /** Whether any table is a change stream. */
    public boolean hasChanges() {
        for (Vertex vertex : vertices) {
            for (Flow flow : vertex.outputs()) {
                if (flow.table().changes()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The nodes in written order. */
    public Collection<Node> nodes() {
        return nodes.values();
    }

    public List<Vertex> vertices() {
        return vertices;
    }
}
