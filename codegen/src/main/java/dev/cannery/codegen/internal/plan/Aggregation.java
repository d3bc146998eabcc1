package dev.cannery.codegen.internal.plan;

import dev.cannery.api.data.Column;
import java.util.List;
import java.util.Optional;

/** The calls of an {@code aggregate}, from which the build writes its runtime. Their arguments are columns of its input. */
public record Aggregation(List<Call> calls) {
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
     * @param argument empty for a count of rows; for a {@code COUNT_DISTINCT}, the mark of each value's first row
     */
    public record Call(Function function, Optional<Column> argument, Column result) {}
}
