package dev.cannery.codegen.internal.tree;

import dev.cannery.api.data.Column;
import java.util.List;

/** What a step does with one row. Any statement may fail with a bad row. */
public sealed interface Statement {
    static Statement block(Statement... statements) {
        return new Block(List.of(statements));
    }

    record Block(List<Statement> statements) implements Statement {}

    /** Fills a column that the step adds. The value must fit the column's type; a failure names the column. */
    record Write(Column column, Expression value) implements Statement {}

    /** Passes a row to one of the step's outputs, of which the main one is 0. Every added column must be written. */
    record Emit(int output) implements Statement {}

    /** Takes {@code then} only if the condition is true, and {@code otherwise} if it is false or null. */
    record If(Expression condition, Statement then, Statement otherwise) implements Statement {}

    /**
     * Runs the body for each element of an array, and {@code whenEmpty} if the array is null or has none.
     *
     * @param index counts from 0, as a {@code bigint not null}
     */
    record ForEach(
            Expression.Local element, Expression.Local index, Expression array, Statement body, Statement whenEmpty)
            implements Statement {}
}
