package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.Column;
import java.util.List;

/** What a step does with one row. Any statement may fail with a bad row. */
public sealed interface Statement extends Tree {
    static Statement block(Statement... statements) {
        return new Block(List.of(statements));
    }

    record Block(List<Statement> statements) implements Statement {}

    /** Fills a column that the step adds. The value must fit the column's type; a failure names the column. */
    record Write(Column column, Expression value) implements Statement {}

    /** Passes a row to one of the step's outputs, of which the main one is 0. Every added column must be written. */
    record Emit(int output) implements Statement {
        public static final Emit MAIN = new Emit(0);
    }

    /** Takes {@code then} only if the condition is true, and {@code otherwise} if it is false or null. */
    record If(Expression condition, Statement then, Statement otherwise) implements Statement {}

    /**
     * Runs the body for each element of an array or key of a map, and {@code whenEmpty} if the array is null or has none.
     *
     * @param index counts from 0, as a {@code bigint not null}
     */
    record ForEach(
            Expression.Local element, Expression.Local index, Expression array, Statement body, Statement whenEmpty)
            implements Statement {}

    /** Repeats the body while the condition is true. */
    record While(Expression condition, Statement body) implements Statement {}

    /** Makes a variable that can be assigned, for the rest of the enclosing branch, loop or label. */
    record Declare(Expression.Local variable, Expression value) implements Statement {}

    record Assign(Expression.Local variable, Expression value) implements Statement {}

    /** Adds an element to a variable that was declared with an {@link Expression.ArrayOf}, in place. */
    record Append(Expression.Local array, Expression element) implements Statement {}

    /** Evaluates a value for its failures and assignments alone. */
    record Evaluate(Expression value) implements Statement {}

    /** A statement that {@link Exit} can leave. Around a loop it serves "break", and around its body "continue". */
    record Labeled(String label, Statement body) implements Statement {}

    /** Goes to the end of the nearest enclosing statement with this label. */
    record Exit(String label) implements Statement {}

    /** Ends the step's work on this row. */
    record Return() implements Statement {}

    /** Makes this a bad row. The reason holds no data; the value, which may be null, is what it is about. */
    record Fail(String reason, Expression value) implements Statement {}
}
