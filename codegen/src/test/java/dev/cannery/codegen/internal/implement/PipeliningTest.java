package dev.cannery.codegen.internal.implement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.Compiler;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.plan.PhysicalPlan;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.codegen.internal.problem.SourceFile;
import dev.cannery.codegen.internal.read.plugin.Catalog;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rows move early only where nothing could show it. */
class PipeliningTest {
    private static final String LOOKUP = "lookup: {into: orders, from: users, by: id, fields: [name]}";

    /** The sources in the order in which they are read, and the operators' algorithms. */
    private static List<String> implemented(String rest) {
        String yaml = """
                sources:
                  - {name: orders, file: orders.csv, on_error: skip, schema: {fields: {id: int, note: string}}}
                  - {name: users, file: users.csv, on_error: skip, schema: {fields: {id: int, name: string}}}
                """ + rest;
        Compilation compilation = new Compiler(
                        new Catalog(PipeliningTest.class.getClassLoader()), BuildEnvironment.empty())
                .compile(List.of(new SourceFile(Path.of("p.yaml"), yaml)));
        assertThat(compilation.problems().hasErrors())
                .withFailMessage(compilation.problems()::report)
                .isFalse();
        PhysicalPlan physical = Implementer.implement(compilation.plans().get(0));
        return physical.plan().steps().stream()
                .filter(step ->
                        step instanceof Step.Read || physical.algorithms().containsKey(step))
                .map(step -> step instanceof Step.Read
                        ? step.node()
                        : physical.algorithms().get(step).toString())
                .toList();
    }

    @Test
    void aLookupReadsItsTableFirstAndThenStreams() {
        assertThat(implemented("""
                        transforms: [{name: named, %s}, {name: once, dedupe: [name]}]
                        sinks: [{name: out, file: out.csv}]
                        """.formatted(LOOKUP)))
                .containsExactly("users", "orders", "pipelined hash join", "pipelined hash distinct");
    }

    @Test
    void resultsThatAreUnitedWithOtherRowsWait() {
        assertThat(implemented("""
                        transforms:
                          - {name: named, %s}
                          - {name: plain, input: orders, set: {name: record.note}}
                        sinks: [{name: out, input: [named, plain], file: out.csv}]
                        """.formatted(LOOKUP))).containsExactly("orders", "users", "hash join");
    }

    /** The two joins of the union would otherwise end in the order of their main sources. */
    @Test
    void aSourceStaysInItsPlaceIfSeveralJoinsOfItAreUnited() {
        assertThat(implemented("""
                          - {name: late, file: late.csv, schema: {fields: {id: int, name: string}}}
                        transforms:
                          - {name: alone, input: [orders, late], lookup: {into: orders, from: late, by: id, fields: [name]}}
                          - name: one
                            input: [users, late]
                            lookup: {into: users, from: late, by: id, fields: {name: note}}
                            table_rename: {users: orders}
                          - {name: two, input: [orders, late], lookup: {into: orders, from: late, by: id, fields: [name]}}
                        sinks:
                          - {name: first, input: alone, file: first.csv}
                          - {name: both, input: [one, two], file: both.csv}
                        """)).startsWith("orders", "users", "late");
    }

    @Test
    void soDoThoseWhoseRejectsWouldMingleWithEarlierOnes() {
        assertThat(implemented("""
                        transforms:
                          - {name: before, input: orders, on_error: reject, set: {n: int(record.note)}}
                          - {name: once, dedupe: [id]}
                          - {name: after, on_error: reject, set: {m: 1 / record.n}}
                        sinks:
                          - {name: out, input: [after, users], file: '${table}.csv'}
                          - {name: bad, input: [before.rejects, after.rejects], file: bad.csv}
                        """)).containsExactly("orders", "users", "hash distinct");
    }

    @Test
    void aUnionAfterASortShowsWhenItsSourcesWereReadButNotHowRowsReachedTheSort() {
        assertThat(implemented("""
                        transforms:
                          - {name: named, %s}
                          - {name: ordered, sort: [name]}
                          - {name: plain, input: orders, set: {name: record.note}}
                        sinks: [{name: out, input: [ordered, plain], file: out.csv}]
                        """.formatted(LOOKUP)))
                .containsExactly("orders", "users", "pipelined hash join", "parallel sort");
    }
}
