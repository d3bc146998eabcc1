package dev.cannery.codegen.internal.plan;

import dev.cannery.api.data.Column;
import java.util.List;
import java.util.Optional;

/** The calls of an {@code aggregate}, from which the build writes its runtime. Their arguments are columns of its input. */
public record Aggregation(List<Call> calls) {
    /** Whether its runtime needs each key's rows to come together, since it keeps a call's values in its store. */
    public boolean needsSortedInput() {
        return calls.stream().anyMatch(call -> call.function() == Function.COUNT_DISTINCT);
    }

    /** What can be asked of a group. */
    public enum Function {
        COUNT,
        COUNT_DISTINCT,
        SUM,
        MIN,
        MAX,
        AVG,
        FIRST,
        LAST,
        COLLECT
    }

    /**
     * One column of the result.
     *
     * @param argument empty for a count of rows
     */
    public record Call(Function function, Optional<Column> argument, Column result) {}
}
