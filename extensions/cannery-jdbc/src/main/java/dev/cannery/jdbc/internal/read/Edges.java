package dev.cannery.jdbc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.jdbc.internal.database.DatabaseColumn;
import dev.cannery.jdbc.internal.database.Sha256;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ends of a relation in the order of its incremental column, as they were before it was read.
 *
 * @param greatest the greatest value that may become the floor, if any may
 * @param witnesses the digests of the first and last few rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Edges(@Nullable Object greatest, long[] witnesses) {
    private static final int ROWS = 16;

    /** With more unfit rows than this at the top, the floor stays where it is, which costs time but no row. */
    private static final int MOST_ROWS = 65_536;

    static Edges of(Relation relation, String column, Connection connection) throws SQLException {
        DatabaseColumn found = relation.orderable(column);
        int position = relation.fetch(found);
        Soundness soundness = new Soundness(relation, found, position);
        Instant now = Instant.now();
        List<@Nullable Object[]> last = relation.firstRows(connection, found, "DESC", ROWS);
        MessageDigest digest = Sha256.create();
        int[] all = IntStream.range(0, relation.fetched().size()).toArray();
        long[] witnesses = Stream.concat(last.stream(), relation.firstRows(connection, found, "ASC", ROWS).stream())
                .mapToLong(row -> Digests.of(digest, row, all))
                .toArray();
        for (int asked = ROWS; ; asked *= ROWS) {
            for (@Nullable Object[] row : last) {
                if (soundness.mayBeFloor(row, now)) {
                    return new Edges(Position.bindable(requireNonNull(row[position])), witnesses);
                }
            }
            if (last.size() < asked || asked >= MOST_ROWS) {
                return new Edges(null, witnesses);
            }
            last = relation.firstRows(connection, found, "DESC", asked * ROWS);
        }
    }

    boolean sharesARowWith(long[] others) {
        return LongStream.of(others).anyMatch(other -> LongStream.of(witnesses).anyMatch(own -> own == other));
    }
}
