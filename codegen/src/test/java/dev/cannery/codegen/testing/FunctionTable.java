package dev.cannery.codegen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.check.function.FunctionDefinition;
import dev.cannery.codegen.internal.check.function.FunctionRegistry;
import dev.cannery.codegen.internal.emit.tree.Steps;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import dev.cannery.internal.function.library.Examples;
import dev.cannery.internal.value.Cells;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A call of every function, compiled: the {@link Examples} of the named ones, and the lines of {@code calls.txt}. Their
 * constants are moved into columns, so that each run of a call does a row's work. Patterns, units and zones stay constant.
 */
public final class FunctionTable {
    private static final String CEL = "cel: ";

    /** A call as it is written, the methods that it calls, and its code. */
    public record Call(String source, Set<JavaFunction> functions, Runnable code) {}

    private final List<Column> columns = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();

    private FunctionTable() {}

    /** Compiles them all, in a folder that is empty or absent. */
    public static List<Call> compile(Path folder) throws Exception {
        List<String> sources = sources();
        FunctionTable table = new FunctionTable();
        List<Expression> values = lower(sources, Files.createDirectories(folder)).stream()
                .map(value -> (Expression) Trees.rewrite(value, table::withColumns))
                .toList();
        Steps steps = new Steps(new Row(Schema.of(table.columns), table.cells, new Envelope()), folder);
        for (Expression value : values) {
            Column result = new Column("result", value.type());
            steps.add(new Statement.Write(result, value), result);
        }
        steps.compile();
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            assertThat(steps.run(i)).as("the bad rows of %s", sources.get(i)).isEmpty();
            Set<JavaFunction> functions = Trees.all(values.get(i)).stream()
                    .flatMap(tree -> tree instanceof Expression.Call call ? Stream.of(call.function()) : Stream.empty())
                    .collect(Collectors.toSet());
            calls.add(new Call(sources.get(i), functions, steps.instance(i)));
        }
        return calls;
    }

    private static List<String> sources() throws IOException {
        Stream<String> examples = FunctionRegistry.NAMED.stream()
                .flatMap(library -> FunctionDefinition.in(library).stream())
                .flatMap(function -> Stream.of(
                        function.method().getAnnotation(Examples.class).value()))
                .map(example -> example.substring(0, example.lastIndexOf(" => ")));
        try (InputStream in = FunctionTable.class.getResourceAsStream("calls.txt")) {
            Stream<String> others = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"));
            return Stream.concat(examples, others).toList();
        }
    }

    private static List<Expression> lower(List<String> sources, Path folder) throws IOException {
        StringBuilder yaml = new StringBuilder("""
                sources: [{name: t, file: in.csv, schema: {fields: {id: int}}}]
                sinks: [{name: out, file: out.jsonl}]
                transforms:
                """);
        for (int i = 0; i < sources.size(); i++) {
            String source = sources.get(i);
            yaml.append(
                    source.startsWith(CEL)
                            ? "  - name: n%d\n    set:\n      v%d: |\n        %s\n"
                                    .formatted(i, i, source.substring(CEL.length()))
                            : "  - name: n%d\n    sql: |\n      SELECT %s AS v%d FROM t\n".formatted(i, source, i));
        }
        Files.writeString(folder.resolve("calls.yaml"), yaml);
        Compilation compilation = BuiltPipeline.compile(folder, BuildEnvironment.empty());
        assertThat(compilation.problems().hasErrors())
                .withFailMessage(compilation.problems()::report)
                .isFalse();
        return compilation.plans().get(0).steps().stream()
                .flatMap(step ->
                        step instanceof Step.Compute compute ? Trees.writes(compute.body()).stream() : Stream.empty())
                .map(Statement.Write::value)
                .toList();
    }

    private Tree withColumns(Tree tree) {
        boolean works = tree instanceof Expression.Cast
                || tree instanceof Expression.Arithmetic
                || tree instanceof Expression.Compare
                || (tree instanceof Expression.Call call
                        && !(call.function().isOnce() && call.type().kind() == Kind.JSON));
        Tree lifted = works ? Trees.mapParts(tree, part -> asColumn((Expression) part)) : tree;
        // As for any argument that is no constant, there may be a better overload than the one that the build would
        // run.
        return lifted instanceof Expression.Call call
                        && works
                        && call.function().isOnce()
                ? Overloads.call(
                        call.function().method().getDeclaringClass(),
                        call.function().method().getName(),
                        call.arguments().get(0))
                : lifted;
    }

    private Expression asColumn(Expression value) {
        Object constant = value instanceof Expression.Literal literal ? literal.value() : null;
        if (value instanceof Expression.ArrayOf array
                && array.type().element().kind() != Kind.JSON
                && array.elements().stream().allMatch(Expression.Literal.class::isInstance)) {
            constant = array.elements().stream()
                    .map(element -> ((Expression.Literal) element).value())
                    .toList();
        }
        if (constant == null || value.type().kind() == Kind.JSON) {
            return value;
        }
        columns.add(new Column("c" + columns.size(), value.type()));
        cells.add(Cells.holding(value.type(), constant));
        return new Expression.Read(columns.get(columns.size() - 1));
    }
}
