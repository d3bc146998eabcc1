package dev.cannery.studio.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import dev.cannery.studio.internal.view.Picture.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AnalysisTest {
    private static final Catalog CATALOG = new Catalog(AnalysisTest.class.getClassLoader());
    private static final String TEXT = """
            sources:
              - {name: a, table: t, file: a.csv, schema: {fields: {x: int, y: int}}}
              - {name: b, table: t, file: b.csv, schema: {fields: {x: int, y: int}}}
            transforms:
              - name: sum
                set:
                  z: "record.x + record.y"
                rename: {z: total, x: first}
              - name: split
                route: {big: record.total > 1}
              - name: sorted
                input: split.big
                sort: [total]
            sinks:
              - {name: out, file: out.csv}
            """;

    private static Analysis analyse(String text) {
        return Analysis.of(new SourceFile(Path.of("p.yaml"), text), CATALOG, BuildEnvironment.empty());
    }

    private static Field field(String node, String column) {
        return Pictures.of(analyse(TEXT)).nodes().stream()
                .filter(card -> card.name().equals(node))
                .flatMap(card -> card.tables().get(0).columns().stream())
                .filter(field -> field.name().equals(column))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void lineageCrossesUnionsStepsAndNamedOutputs() {
        assertThat(field("sum", "total").parents())
                .containsExactlyInAnyOrder(
                        field("a", "x").id(),
                        field("b", "x").id(),
                        field("a", "y").id(),
                        field("b", "y").id());
        assertThat(field("sum", "total").computed()).isTrue();
        assertThat(field("sum", "first").computed()).isFalse();
        assertThat(field("sorted", "total").parents())
                .containsExactly(field("split", "total").id());
        assertThat(field("out", "total").parents())
                .containsExactly(field("sorted", "total").id());
        assertThat(field("out", "total").computed()).isFalse();
    }

    @Test
    void aProblemKnowsItsFieldAndCharacter() {
        assertThat(Finding.of(analyse(TEXT.replace("record.y", "record.w"))))
                .first()
                .satisfies(finding -> {
                    assertThat(finding.path()).containsExactly("transforms", 0, "set", "z");
                    assertThat(finding.at()).isEqualTo("record.x + record.".length());
                    assertThat(finding.line()).isEqualTo(7);
                });
    }

    @Test
    void aPipelineThatDoesNotCompileStillHasItsNodes() {
        for (String broken : List.of(
                TEXT.replace("split.big", "sorted"),
                TEXT.replace("name: sum", "nam: sum"),
                TEXT.replace("sort:", "srot:"))) {
            assertThat(analyse(broken).sound()).isEmpty();
            assertThat(Pictures.of(analyse(broken)).nodes()).hasSize(6);
        }
    }

    @Test
    void anErrorInATestIsShownButThePipelineStillRuns() {
        Analysis analysis = analyse(TEXT + "tests:\n  - {name: t, given: {a: [], b: []}, expect: {gone: []}}\n");
        assertThat(analysis.sound()).isPresent();
        assertThat(Finding.of(analysis)).anyMatch(finding -> finding.message().contains("gone"));
    }

    @Test
    void eachNodeHasItsOwnJava() {
        Map<String, String> java =
                GeneratedJava.of(analyse(TEXT).sound().orElseThrow()).nodes();
        assertThat(java.get("sum"))
                .startsWith("public void run() {\n    // sum (set), line 6")
                .endsWith("    split();\n}");
        assertThat(java.get("split")).startsWith("private void split() {").doesNotContain("sumCounts");
        assertThat(java.get("a")).contains("a.csv").doesNotContain("b.csv");
        assertThat(java.get("sorted")).contains("graph.operation(\"sorted\"").doesNotContain("out.csv");
        assertThat(java.get("out")).contains("graph.sink(", "out.csv");
    }
}
