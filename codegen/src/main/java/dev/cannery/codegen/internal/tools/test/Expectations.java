package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.problem.Position;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.internal.read.NodeSpec;
import dev.cannery.codegen.internal.read.plugin.Role;
import dev.cannery.codegen.internal.read.yaml.Yaml;
import dev.cannery.codegen.internal.tools.trial.GivenRecord;
import dev.cannery.codegen.internal.tools.trial.Reach;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one test's {@code expect}. */
final class Expectations {
    private final Plan plan;
    private final RowSets sets;
    private final Reach reach;
    private final Problems problems;
    private final Problems rowProblems;
    private final List<Object> path;
    private final Map<String, Outlet> outlets = new LinkedHashMap<>();

    /** A place at which rows can be expected. */
    private record Outlet(String node, String output, List<Edge> edges) {
        List<Table> tables() {
            Map<String, Table> byName = new LinkedHashMap<>();
            edges.forEach(edge -> byName.merge(edge.table().name(), edge.table(), Outlet::either));
            return List.copyOf(byName.values());
        }

        /** The edges of one name are united only by their reader, and until then may differ in what they allow. */
        private static Table either(Table one, Table other) {
            Schema lenient = Schema.of(one.schema().columns().stream()
                    .map(column -> column.withType(column.type().nullable()))
                    .toList());
            return new Table(one.name(), lenient, List.of(), one.changes() || other.changes(), true);
        }
    }

    /**
     * Prepares to read.
     *
     * @param rowProblems takes the mistakes in written rows
     * @param path of the key {@code expect}
     */
    Expectations(Plan plan, RowSets sets, Reach reach, Problems problems, Problems rowProblems, List<Object> path) {
        this.plan = plan;
        this.sets = sets;
        this.reach = reach;
        this.problems = problems;
        this.rowProblems = rowProblems;
        this.path = path;
        for (NodeSpec node : plan.spec().nodes()) {
            Map<String, List<Edge>> outputs = new LinkedHashMap<>(plan.outputs().getOrDefault(node.name(), Map.of()));
            outputs.putIfAbsent(Plan.MAIN, plan.inputs(node.name()));
            for (String name : Stream.concat(Stream.of(node.name()), node.keys().alias().stream())
                    .toList()) {
                outputs.forEach((output, edges) -> outlets.put(
                        output.equals(Plan.MAIN) ? name : name + "." + output, new Outlet(node.name(), output, edges)));
            }
        }
    }

    /** Blanks for every sink that the test's rows reach. */
    List<Expectation> ofSinks(Position test) {
        List<Expectation> all = new ArrayList<>();
        for (NodeSpec sink : plan.spec().nodes(Role.SINK)) {
            if (plan.inputs(sink.name()).stream()
                    .allMatch(edge -> reach.whyNot(edge).isEmpty())) {
                all.addAll(read(new Yaml.Entry(scalar(test, sink.name()), scalar(test, ""))));
            }
        }
        if (all.isEmpty()) {
            problems.error(
                    test, "this test's rows reach no sink, and it expects nothing", "add to given, or add expect");
        }
        return all;
    }

    private static Yaml.Scalar scalar(Position position, String text) {
        return new Yaml.Scalar(position, position.offset(), text, Yaml.Style.PLAIN);
    }

    List<Expectation> read(Yaml.Entry entry) {
        String name = entry.key().text();
        Position position = entry.key().position();
        Outlet outlet = outlets.get(name);
        if (outlet == null) {
            problems.error(
                    position,
                    "there is no node or output '" + name + "'",
                    Hints.choices(name, "nodes and outputs", outlets.keySet()));
            return List.of();
        }
        int mark = problems.mark();
        List<Expectation> expectations = new ArrayList<>();
        for (RowSets.Part part : sets.byTable(entry, outlet.tables())) {
            outlet.edges().stream()
                    .filter(edge -> edge.table().name().equals(part.table().name()))
                    .flatMap(edge -> reach.whyNot(edge).stream())
                    .forEach(reason -> problems.error(
                            position,
                            "no rows can reach '" + name + "': " + reason,
                            "add them under given, or [] for none"));
            List<Object> place = new ArrayList<>(path);
            place.add(name);
            part.key().ifPresent(place::add);
            Expectation.Form form = RowSets.isBlank(part.rows())
                    ? Expectation.Form.BLANK
                    : part.rows() instanceof Yaml.Sequence ? Expectation.Form.INLINE : Expectation.Form.FILE;
            String label = name + part.key().map(table -> ", table " + table).orElse("");
            expectations.add(new Expectation(
                    position, place, label, outlet.node(), outlet.output(), part.table(), form, rows(part, form)));
        }
        if (expectations.isEmpty() && problems.mark() == mark) {
            problems.error(position, "this expects nothing of '" + name + "'", "write a list of rows, or [] for none");
        }
        return expectations;
    }

    private List<ComparedRow> rows(RowSets.Part part, Expectation.Form form) {
        return switch (form) {
            case BLANK -> List.of();
            case INLINE -> new TestRowReader(part.table(), rowProblems).expected((Yaml.Sequence) part.rows());
            case FILE -> fromFile(part);
        };
    }

    private List<ComparedRow> fromFile(RowSets.Part part) {
        List<ComparedRow> lines = new ArrayList<>();
        for (GivenRecord record : sets.file(part, Optional.empty())) {
            if (record instanceof GivenRecord.Sound sound) {
                Row row = sound.row();
                lines.add(
                        ComparedRow.of(row, row.schema().names(), row.envelope().origin(), false));
            } else if (record instanceof GivenRecord.Unreadable bad) {
                String field = bad.cause().field();
                problems.error(
                        part.rows().position(),
                        bad.origin() + ": " + (field == null ? "" : "column '" + field + "': ")
                                + bad.cause().reason(),
                        "an expected row must fit its table");
            }
        }
        return lines;
    }
}
