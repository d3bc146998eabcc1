package dev.cannery.jdbc.internal.read;

import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.Fetched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far one table has been read. Every row below the floor has been delivered, and no transaction can still commit
 * one there. The rows from the floor up, and those with null, are read again by each run, and known by their digests.
 *
 * @param floor null before any value is safe
 * @param ceiling the greatest value among the digested rows, or null if that is not known
 * @param next a higher floor that was not yet safe
 * @param digested the columns that the digests are made of; empty for just those that the pipeline reads
 * @param byValue whether a sound row's digest is made of the incremental column alone, since that is unique
 * @param digests in order
 * @param witnesses the digests of the first and last few rows, by which a table that has started anew is noticed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TablePosition(
        String column,
        @Nullable Object floor,
        @Nullable Object ceiling,
        @Nullable Candidate next,
        List<String> digested,
        boolean byValue,
        long[] digests,
        long[] witnesses) {
    /** A value that becomes the floor once the transactions that were open when it was seen have ended. */
    record Candidate(Object value, OpenTransactions waitsFor) {}

    /** The position before the first row. */
    static TablePosition start(String column) {
        return new TablePosition(column, null, null, null, List.of(), false, new long[0], new long[0]);
    }

    /** A fetched value as one that the database finds equal to it. */
    static Object bindable(Object fetched) {
        if (fetched instanceof byte[]) {
            throw new RunException("a column with bytes in it cannot be cut into ranges");
        } else if (fetched instanceof Float narrow) {
            return narrow.doubleValue();
        }
        return fetched instanceof Fetched.Special ? fetched.toString() : fetched;
    }
}
