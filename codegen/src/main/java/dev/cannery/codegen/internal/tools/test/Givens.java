package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.tools.trial.GivenRecord;
import dev.cannery.codegen.internal.tools.trial.Reach;
import dev.cannery.codegen.internal.tools.trial.TrialOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a test's {@code given} into the options of its trial. */
record Givens(Plan plan, TrialOptions options, RowSets sets, Problems problems) {
    void read(Yaml.Entry entry) {
        String node = entry.key().text();
        List<Step> replaceable = plan.steps().stream()
                .filter(step -> step instanceof Step.Read || Reach.callsModel(step))
                .toList();
        List<Step> steps =
                replaceable.stream().filter(step -> step.node().equals(node)).toList();
        if (steps.isEmpty()) {
            problems.error(
                    entry.key().position(),
                    "there is no source or model node '" + node + "'",
                    Hints.choices(
                            node,
                            "sources and model nodes",
                            replaceable.stream().map(Step::node).distinct().toList()));
        } else if (steps.get(0) instanceof Step.Read read) {
            options.give(node, records(entry, read));
        } else {
            options.answer(node, answers(entry, steps));
        }
    }

    private List<GivenRecord> records(Yaml.Entry entry, Step.Read source) {
        List<GivenRecord> records = new ArrayList<>();
        for (RowSets.Part part :
                sets.byTable(entry, source.outputs().stream().map(Edge::table).toList())) {
            if (part.rows() instanceof Yaml.Sequence written) {
                int number = 0;
                for (Row row : new TestRowReader(part.table(), problems).given(written)) {
                    number += row.envelope().kind() == RowKind.UPDATE_AFTER ? 0 : 1;
                    row.envelope().setOrigin(part.key().orElse(source.node()), number);
                    records.add(new GivenRecord.Sound(part.index(), row));
                }
            } else {
                records.addAll(sets.file(part, Reach.fileOptions(source)));
            }
        }
        return records;
    }

    private List<Row> answers(Yaml.Entry entry, List<Step> steps) {
        List<Schema> added = steps.stream().map(Givens::added).distinct().toList();
        if (added.size() > 1
                || steps.stream()
                                .map(step -> step.inputs().get(0).table().name())
                                .distinct()
                                .count()
                        < steps.size()) {
            problems.error(entry.key().position(), "this node asks several questions", "give each a node of its own");
        } else if (entry.value() instanceof Yaml.Sequence written) {
            return new TestRowReader(new Table(entry.key().text() + " answers", added.get(0)), problems).given(written);
        } else {
            problems.error(
                    entry.value().position(),
                    "a model's answers cannot be " + entry.value().describe(),
                    "write a list with one answer for each row; "
                            + Hints.list("columns", added.get(0).names()));
        }
        return List.of();
    }

    private static Schema added(Step step) {
        Port port = ((Step.Hosted) step).ports().get(0);
        List<Column> columns = port.edge().table().schema().columns();
        return Schema.of(IntStream.range(0, columns.size())
                .filter(i -> port.columns().get(i) instanceof Port.Computed)
                .mapToObj(columns::get)
                .toList());
    }
}
