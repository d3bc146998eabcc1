package dev.cannery.jdbc.internal.read;

import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * The transactions that were open at some moment. Any of them may yet commit a row whose incremental value is lower
 * than those that could be seen then.
 *
 * @param names as {@link Dialect#openTransactions} gives them, or empty if they could not be seen
 */
record OpenTransactions(Instant at, Optional<Set<String>> names) {
    /** How long a transaction that cannot be seen is taken to last. */
    private static final Duration LONGEST_UNSEEN = Duration.ofHours(1);

    private static final int POLLS = 15;
    private static final long POLL_MILLIS = 200;

    /** Ends the connection's own transaction. */
    static OpenTransactions now(Connection connection, Dialect dialect) throws SQLException {
        Instant at = Instant.now();
        Optional<Set<String>> names;
        try {
            names = dialect.openTransactions(connection);
        } catch (SQLException notAllowed) {
            names = Optional.empty();
        }
        connection.rollback();
        return new OpenTransactions(at, names);
    }

    /** Gives these transactions three seconds to end, as most will, and lists those that are open then. */
    OpenTransactions await(Connection connection, Dialect dialect) throws SQLException, InterruptedException {
        OpenTransactions latest = this;
        for (int poll = 0; poll < POLLS && latest.names.isPresent() && !endedBy(latest); poll++) {
            Thread.sleep(POLL_MILLIS);
            latest = now(connection, dialect);
        }
        return latest;
    }

    /** Whether all of these had ended when the later ones were listed. Any prepared one may once have been among them. */
    boolean endedBy(OpenTransactions later) {
        if (names.isEmpty() || later.names.isEmpty()) {
            return at.plus(LONGEST_UNSEEN).isBefore(later.at);
        }
        return names.get().isEmpty()
                || (Collections.disjoint(names.get(), later.names.get())
                        && !later.names.get().contains(Dialect.PREPARED));
    }
}
