package dev.cannery.jdbc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DigestSet;
import dev.cannery.jdbc.api.Sql;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ends of a relation in the order of its incremental column, as they were before it was read.
 *
 * @param greatest the greatest value that may become the floor, if any may
 * @param witnesses the digests of the first and last few rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record IncrementBounds(@Nullable Object greatest, long[] witnesses) {
    private static final int ROWS = 16;

    /** With more unfit rows than this at the top, the floor stays where it is, which costs time but no row. */
    private static final int MOST_ROWS = 65_536;

    static IncrementBounds of(Relation relation, String column, Connection connection) throws SQLException {
        DatabaseColumn found = relation.orderable(column);
        int position = relation.fetch(found);
        Soundness soundness = new Soundness(relation, found, position, relation.dialect.codecs());
        Instant now = Instant.now();
        long[] witnesses = witnesses(
                relation,
                found,
                List.of(),
                IntStream.range(0, relation.fetched().size()).toArray(),
                connection);
        for (int asked = ROWS; ; asked *= ROWS) {
            List<@Nullable Object[]> last = relation.firstRows(connection, List.of(), found, "DESC", asked);
            for (@Nullable Object[] row : last) {
                if (soundness.mayBeFloor(row, now)) {
                    return new IncrementBounds(TablePosition.bindable(requireNonNull(row[position])), witnesses);
                }
            }
            if (last.size() < asked || asked >= MOST_ROWS) {
                return new IncrementBounds(null, witnesses);
            }
        }
    }

    /** The digests, of the values at these positions, of the first and last few rows that meet every condition. */
    static long[] witnesses(
            Relation relation, DatabaseColumn column, List<Sql> conditions, int[] positions, Connection connection)
            throws SQLException {
        List<@Nullable Object[]> rows =
                new ArrayList<>(relation.firstRows(connection, conditions, column, "DESC", ROWS));
        rows.addAll(relation.firstRows(connection, conditions, column, "ASC", ROWS));
        MessageDigest digest = DigestSet.sha256();
        return rows.stream()
                .mapToLong(row -> Digests.of(digest, relation.dialect.codecs(), row, positions))
                .toArray();
    }
}
