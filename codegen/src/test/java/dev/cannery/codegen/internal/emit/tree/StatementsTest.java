package dev.cannery.codegen.internal.emit.tree;

import static dev.cannery.codegen.internal.plan.tree.Expressions.literal;
import static dev.cannery.codegen.internal.plan.tree.Statement.block;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic.Operator;
import dev.cannery.codegen.internal.plan.tree.Expression.Compare.Relation;
import dev.cannery.codegen.internal.plan.tree.Expression.Local;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Statement.Assign;
import dev.cannery.codegen.internal.plan.tree.Statement.Declare;
import dev.cannery.codegen.internal.plan.tree.Statement.Exit;
import dev.cannery.codegen.internal.plan.tree.Statement.Labeled;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of the tree that CEL does not use. */
class StatementsTest {
    private static final Column WORDS = new Column("words", Type.array(Type.STRING));
    private static final Local COUNT = new Local("count", Type.BIGINT.notNull());
    private static final Local WORD = new Local("word", Type.STRING);
    private static final Local INDEX = new Local("index", Type.BIGINT.notNull());

    private final Row row = new Row(Schema.of(WORDS));

    @TempDir
    Path folder;

    private List<Object> run(Statement... body) throws Exception {
        row.cell(0).setValue(Arrays.asList("a", null, "7"));
        Steps steps = new Steps(row, folder);
        steps.add(block(body));
        steps.compile();
        return steps.run(0).stream()
                .map(seen -> seen instanceof BadRowException e ? e.getMessage() : seen)
                .toList();
    }

    private static Statement observe(Expression value) {
        return new Statement.Evaluate(Overloads.call(Steps.class, "observe", value));
    }

    private static Statement add(long amount) {
        return new Assign(COUNT, Expressions.arithmetic(Operator.ADD, COUNT, literal(amount)));
    }

    private static Statement whenCountIs(long count, Statement then) {
        return new Statement.If(new Expression.Compare(Relation.EQUAL, COUNT, literal(count)), then, block());
    }

    private static Statement eachWord(Statement... body) {
        return new Statement.ForEach(WORD, INDEX, new Expression.Read(WORDS), block(body), block());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void jumpsLeaveLoopsAndOutlinedMethods(int padding) throws Exception {
        Statement idle = new Statement.Block(Collections.nCopies(padding, add(0)));
        Statement body = block(
                add(1),
                idle,
                whenCountIs(2, new Exit("next")),
                idle,
                whenCountIs(4, new Exit("loop")),
                idle,
                observe(COUNT));

        assertThat(run(
                        new Declare(COUNT, literal(0)),
                        new Labeled("loop", new Statement.While(literal(true), new Labeled("next", body))),
                        observe(literal("after")),
                        whenCountIs(4, block(idle, new Statement.Return(), observe(literal("dead")))),
                        observe(literal("returned"))))
                .containsExactly(1L, 3L, "after");
    }

    @Test
    void anOperandKeepsItsValueWhenALaterOneAssignsIt() throws Exception {
        Expression sum = Expressions.arithmetic(Operator.ADD, COUNT, new Expression.Sequence(add(10), COUNT));

        assertThat(run(new Declare(COUNT, literal(1)), observe(sum))).containsExactly(12L);
    }

    @Test
    void aVariableGathersElementsAndATryRecovers() throws Exception {
        Local numbers = new Local("numbers", Type.array(Type.INT).notNull());
        Expression number = new Expression.Try(new Expression.Cast(WORD, Type.INT), INDEX, Type.INT);

        assertThat(run(
                        new Declare(numbers, new Expression.ArrayOf(List.of(), numbers.type())),
                        eachWord(new Statement.Append(numbers, number)),
                        observe(numbers)))
                .containsExactly(Arrays.asList(0L, null, 7L));
    }

    @Test
    void aFailureEndsTheRow() throws Exception {
        assertThat(run(eachWord(new Statement.Fail("not wanted", WORD), observe(WORD))))
                .containsExactly("not wanted: a");
    }
}
