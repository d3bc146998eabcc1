package dev.cannery.codegen.internal.plan;

import dev.cannery.api.plan.TransformFactory;
import dev.cannery.codegen.internal.model.Flow;
import dev.cannery.codegen.internal.model.Plan;
import dev.cannery.codegen.internal.model.Step;
import dev.cannery.codegen.internal.parse.NodeSpec;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Plans a transform: each of its kind keys in turn, on each of the tables that it applies to. */
final class TransformPlanner {
    private final Workshop workshop;
    private final NodeSpec node;
    private final List<Step> steps;
    private final Unions unions;
    private final Namespace namespace;
    private final Outcome outcome = new Outcome();

    /** Every table at this point of the node, in order. */
    private List<Flow> flows = List.of();
    /** Those of them that the node leaves alone. */
    private final Set<Flow> passing = new HashSet<>();

    TransformPlanner(Workshop workshop, NodeSpec node, List<Step> steps, Unions unions, Namespace namespace) {
        this.workshop = workshop;
        this.node = node;
        this.steps = steps;
        this.unions = unions;
        this.namespace = namespace;
    }

    Outcome plan(Inputs inputs) {
        outcome.incomplete = inputs.incomplete() || node.flawed();
        outcome.declare(Plan.MAIN);
        flows = inputs.flows();
        passing.addAll(flows);
        passing.removeAll(inputs.chosenBy(node, workshop.problems()));
        if (node.flawed()) {
            flows = flows.stream()
                    .map(flow -> passing.contains(flow) ? flow : inDoubt(flow))
                    .toList();
        }
        for (NodeSpec.Use use : node.uses()) {
            flows = unions.byTable(flows, node, node.name());
            List<String> names = ((TransformFactory<?>) use.factory()).inputs();
            if (passing.containsAll(flows)) {
                skip(use);
            } else if (names.isEmpty()) {
                applyToEach(use);
            } else {
                applyToNamed(use, names);
            }
        }
        flows.forEach(flow -> outcome.add(Plan.MAIN, flow));
        return outcome;
    }

    private void skip(NodeSpec.Use use) {
        new Unplanned(workshop, node, use).checkOptions();
        outcome.incomplete = true;
    }

    private void applyToEach(NodeSpec.Use use) {
        List<Flow> next = new ArrayList<>();
        for (Flow flow : flows) {
            next.addAll(passing.contains(flow) ? List.of(flow) : apply(use, Map.of(Plan.MAIN, flow)));
        }
        flows = next;
    }

    /** The result takes the main input's place, and the other inputs are consumed. */
    private void applyToNamed(NodeSpec.Use use, List<String> names) {
        Map<String, Flow> named = new LinkedHashMap<>();
        names.forEach(name -> table(use, name, named.values()).ifPresent(flow -> named.put(name, flow)));
        if (named.size() < names.size()) {
            skip(use);
            flows = List.of();
            return;
        }
        List<Flow> next = new ArrayList<>();
        for (Flow flow : flows) {
            if (flow.equals(named.get(names.get(0)))) {
                next.addAll(apply(use, named));
            } else if (!named.containsValue(flow)) {
                next.add(flow);
            }
        }
        flows = next;
    }

    /** The table that an option names. If the option is missing, binding the options says so. */
    private Optional<Flow> table(NodeSpec.Use use, String key, Collection<Flow> taken) {
        if (!(use.options() instanceof Yaml.Mapping options
                && options.entry(key).map(Yaml.Entry::value).orElse(options) instanceof Yaml.Scalar name)) {
            return Optional.empty();
        }
        Optional<Flow> found = flows.stream()
                .filter(flow -> flow.table().name().equals(name.text()))
                .findFirst();
        if (found.isEmpty() && !outcome.incomplete) {
            workshop.problems()
                    .error(
                            name.position(),
                            "no table '" + name.text() + "' reaches '" + node.name() + "'",
                            Hints.choices(name.text(), "tables", tableNames()));
        } else if (found.filter(taken::contains).isPresent()) {
            workshop.problems()
                    .error(
                            name.position(),
                            "table '" + name.text() + "' cannot be two of this node's inputs",
                            "read it through a second node that gives it another name with table_rename");
            return Optional.empty();
        }
        return found;
    }

    private List<String> tableNames() {
        return flows.stream().map(flow -> flow.table().name()).toList();
    }

    private List<Flow> apply(NodeSpec.Use use, Map<String, Flow> inputs) {
        List<String> tables = flows.stream()
                .filter(flow -> !passing.contains(flow))
                .map(flow -> flow.table().name())
                .toList();
        StepPlanner planner = new StepPlanner(workshop, node, use, inputs, tables, namespace, outcome);
        Optional<Flow> result = planner.plan();
        steps.addAll(planner.steps());
        return result.stream().toList();
    }

    static Flow inDoubt(Flow flow) {
        return new Flow(flow.table(), flow.node(), flow.history().inDoubt());
    }
}
