package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.internal.run.KeyText;
import java.util.List;

/** The largest group that one copy has met. It is noted as it grows, since a full heap leaves no room to find it. */
final class LargestGroup {
    private long current;
    private long rows;
    private boolean isCurrent;
    private String name = "";

    /** Says that the next row starts another group. */
    void next() {
        current = 0;
        isCurrent = false;
    }

    /** Counts a row of the current group. */
    void add(Row row, List<String> key) {
        if (++current > rows) {
            rows = current;
            if (!isCurrent) {
                isCurrent = true;
                name(row, key);
            }
        }
    }

    /** For groups whose rows come in any order, says which one leads, by its first row. */
    void name(Row row, List<String> key) {
        name = key.isEmpty()
                ? "the whole table"
                : "that of " + KeyText.of(row, key) + " (from " + row.envelope().origin() + ")";
    }

    /** Says how many rows the leading one has. */
    void grow(long count) {
        rows = count;
    }

    long rows() {
        return rows;
    }

    @Override
    public String toString() {
        return name + ", with " + rows + " rows or more";
    }
}
