package dev.cannery.codegen.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.Divisible;
import dev.cannery.api.run.SimpleSource;
import dev.cannery.api.run.Source;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.check.EngineLimits;
import dev.cannery.codegen.internal.optimize.Optimizer;
import dev.cannery.codegen.internal.problem.Problem;
import dev.cannery.codegen.internal.problem.Problems;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetTest {
    private static final String SOURCE = """
            sources:
              - {name: in, file: {path: "%s", format: csv}, schema: {fields: {id: int}}}
            """;

    @TempDir
    Path folder;

    @Test
    void onlyTheMainClassDiffers() throws IOException {
        String yaml = SOURCE.formatted("in.csv") + "sinks: [{name: out, file: out.csv}]";
        Map<String, String> plain = compile(yaml, Target.PLAIN).java("p");
        assertThat(plain.remove("p/Main.java")).contains("new Main().launch(arguments);");
        for (Target target : List.of(Target.FLINK, Target.SPARK)) {
            Map<String, String> java = compile(yaml, target).java("p", target, Optimizer.ALL);
            assertThat(java.remove("p/Main.java"))
                    .contains("import dev.cannery." + target.key() + ".internal." + target + "Engine;")
                    .contains(target + "Engine.launch(new Main(), arguments);");
            assertThat(java).isNotEmpty().isEqualTo(plain);
        }
    }

    @Test
    void standardInputNeedsOneProcess() throws IOException {
        String yaml = SOURCE.formatted("-") + "sinks: [{name: out, file: out.csv}]";
        assertThat(errors(compile(yaml, Target.PLAIN).problems())).isEmpty();
        assertThat(errors(compile(yaml, Target.FLINK).problems()))
                .containsExactly("Flink cannot run 'in': it reads standard input, which no worker can reach");
    }

    @Test
    void whatASinkRejectsReachesNoOperator() throws IOException {
        String yaml = SOURCE.formatted("in.csv") + """
                transforms:
                  - {name: early, input: in, sort: [id]}
                  - {name: marked, input: out.rejects, set: {one: "1"}, on_error: reject}
                  - {name: late, input: marked, sort: [one]}
                  - {name: later, input: marked.rejects, sort: [node]}
                sinks:
                  - {name: out, input: early, file: out.csv, on_error: reject}
                  - {name: a, input: late, file: a.csv}
                  - {name: b, input: later, file: b.csv}
                """;
        assertThat(errors(compile(yaml, Target.PLAIN).problems())).isEmpty();
        assertThat(errors(compile(yaml, Target.SPARK).problems()))
                .containsExactly(
                        "Spark cannot run 'late': it works across rows, and reads those that the sink 'out' rejects",
                        "Spark cannot run 'later': it works across rows, and reads those that the sink 'out' rejects");
    }

    @Test
    void onlySparkRefusesAnUnboundedSource() throws IOException {
        assertThat(check(Target.SPARK, Acknowledging.class, false))
                .containsExactly("Spark cannot run 'in': its rows never end");
        assertThat(check(Target.FLINK, Acknowledging.class, false)).isEmpty();
    }

    @Test
    void aBoundedSourceThatAwaitsTheCommitMustBeDivisible() throws IOException {
        assertThat(check(Target.FLINK, Acknowledging.class, true))
                .singleElement()
                .asString()
                .startsWith("Flink cannot run 'in': it must hear that the sinks have committed");
        assertThat(check(Target.PLAIN, Acknowledging.class, true)).isEmpty();
        assertThat(check(Target.SPARK, Divided.class, true)).isEmpty();
        assertThat(check(Target.SPARK, SimpleSource.class, true)).isEmpty();
    }

    private abstract static class Acknowledging extends SimpleSource {
        @Override
        public void committed() {}
    }

    private abstract static class Divided extends Acknowledging implements Divisible {}

    private List<String> check(Target target, Class<? extends Source<?>> runtime, boolean bounded) throws IOException {
        Plan plan = compile(SOURCE.formatted("in.csv") + "sinks: [{name: out, file: out.csv}]", target)
                .plans()
                .get(0);
        Table table = plan.steps().get(0).outputs().get(0).table();
        Problems problems = new Problems();
        new EngineLimits(target, problems)
                .checkSource(plan.spec().nodes().get(0), runtime, List.of(table.withBounded(bounded)));
        return errors(problems);
    }

    private Compilation compile(String yaml, Target target) throws IOException {
        Files.writeString(folder.resolve("job.yaml"), yaml);
        return BuiltPipeline.compile(folder, BuildEnvironment.empty().aimAt(target));
    }

    private static List<String> errors(Problems problems) {
        return problems.of(Problem.Severity.ERROR).stream()
                .map(Problem::message)
                .toList();
    }
}
