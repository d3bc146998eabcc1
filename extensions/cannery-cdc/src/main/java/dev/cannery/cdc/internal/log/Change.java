package dev.cannery.cdc.internal.log;

import dev.cannery.jdbc.api.Fetched;
import org.jspecify.annotations.Nullable;

/**
 * What became of one row. Values are in the forms of {@link Fetched}, one for each of the pipeline's columns.
 *
 * @param before null for an insert
 * @param after null for a delete
 * @param keyOnly whether the old row has values only in its key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Change(
        @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after, boolean keyOnly) {
    public static Change insert(@Nullable Object[] row) {
        return new Change(null, row, false);
    }

    /** Roughly the memory that it takes. */
    public long weight() {
        return weight(before) + weight(after);
    }

    private static long weight(@Nullable Object @Nullable [] row) {
        long weight = 0;
        for (int i = 0; row != null && i < row.length; i++) {
            weight += Fetched.weight(row[i]);
        }
        return weight;
    }
}
