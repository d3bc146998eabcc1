package dev.cannery.codegen.internal.tools.display;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.NodeGraph;
import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What the compiler made of a pipeline: its graph, the tables after each node, and how it runs. */
public final class Explanation {
    private final Plan plan;
    private final StringBuilder text = new StringBuilder();

    private Explanation(Plan plan) {
        this.plan = plan;
    }

    /** Takes the build's notes, which say of each script whether it was compiled. */
    public static String of(Plan plan, Optimizer optimizer, List<String> notes) {
        Explanation explanation = new Explanation(plan);
        String description = plan.spec().description().strip();
        explanation.line(
                "Pipeline " + plan.name() + (description.isEmpty() ? "" : ": " + description.replace('\n', ' ')));
        explanation.graph();
        plan.spec().nodes().forEach(node -> explanation.node(node, notes));
        return explanation.text + "\nHow it runs\n"
                + PlanText.of(Compiler.lower(plan, optimizer)).indent(2);
    }

    private void graph() {
        NodeGraph edges = new NodeGraph(plan.spec());
        Grid grid = new Grid();
        for (NodeSpec node : plan.spec().nodes()) {
            String inputs = String.join(", ", edges.into(node));
            String kinds = node.uses().stream().map(use -> use.factory().key()).collect(joining(", "));
            grid.add(List.of(node.role().toString(), node.name(), kinds, inputs.isEmpty() ? "" : "<- " + inputs));
        }
        text.append("\nGraph\n").append(grid.text("  "));
    }

    private void node(NodeSpec node, List<String> notes) {
        Node.OnError onError = node.keys().onError();
        text.append('\n');
        line(node.name()
                + (onError == Node.OnError.FAIL
                        ? ""
                        : " (on_error: " + onError.name().toLowerCase(Locale.ROOT) + ")"));
        String prefix = plan.name() + ": " + node.name() + ": ";
        notes.stream()
                .filter(note -> note.startsWith(prefix))
                .forEach(note -> line("  " + note.substring(prefix.length())));
        for (Step step : plan.steps()) {
            if (step instanceof Step.Write write && write.node().equals(node.name())) {
                line("  writes " + heading(write.inputs().get(0).table())
                        + write.target().map(target -> " to " + target).orElse(""));
            }
        }
        plan.outputs()
                .getOrDefault(node.name(), Map.of())
                .forEach((output, edges) -> edges.forEach(edge -> table(output, edge)));
    }

    private void table(String output, Edge edge) {
        line("  " + (output.equals(Plan.MAIN) ? "" : "output " + output + ": ") + heading(edge.table()));
        Grid grid = new Grid();
        for (Column column : edge.table().schema().columns()) {
            grid.add(List.of(column.name(), column.type().toString(), column.sensitive() ? "sensitive" : ""));
        }
        text.append(grid.text("    "));
    }

    private static String heading(Table table) {
        List<String> facts = new ArrayList<>();
        facts.add(table.key().isEmpty() ? "no key" : "key " + String.join(" + ", table.key()));
        if (table.changes()) {
            facts.add("changes");
        }
        if (!table.bounded()) {
            facts.add("unbounded");
        }
        return "table " + table.name() + " (" + String.join(", ", facts) + ")";
    }

    private void line(String line) {
        text.append(Printable.of(line)).append('\n');
    }
}
