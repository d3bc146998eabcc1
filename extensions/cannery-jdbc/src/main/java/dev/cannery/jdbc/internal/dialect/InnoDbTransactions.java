package dev.cannery.jdbc.internal.dialect;

import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Lists the open transactions of a MySQL or MariaDB server. The user needs the privilege {@code PROCESS}. */
final class InnoDbTransactions {
    /** InnoDB answers from a copy of the list, which it renews only when nobody has asked for 100 ms. */
    private static final long RENEWAL_NANOS = TimeUnit.MILLISECONDS.toNanos(110);

    private static final int ATTEMPTS = 10;

    private InnoDbTransactions() {}

    /** Each goes by the second in which it started, since its id changes when it first writes. */
    static Optional<Set<String>> open(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (int attempt = 0; attempt < ATTEMPTS && !isReplica(statement); attempt++) {
                Optional<Set<String>> open = askOnce(statement);
                if (open.isPresent()) {
                    return open;
                }
                LockSupport.parkNanos(
                        RENEWAL_NANOS + ThreadLocalRandom.current().nextLong(RENEWAL_NANOS));
            }
        }
        return Optional.empty();
    }

    /** A replica does not know what is open on its source. */
    private static boolean isReplica(Statement statement) throws SQLException {
        try (ResultSet result = statement.executeQuery("SHOW GLOBAL VARIABLES LIKE 'read_only'")) {
            return result.next() && !result.getString(2).equals("OFF");
        }
    }

    /** The list is fresh only if it shows this very question being asked. */
    private static Optional<Set<String>> askOnce(Statement statement) throws SQLException {
        String nonce = UUID.randomUUID().toString();
        statement.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT");
        Set<String> open = new HashSet<>();
        boolean fresh = false;
        try (ResultSet result = statement.executeQuery("SELECT trx_query LIKE '%" + nonce + "%', trx_mysql_thread_id,"
                + " CAST(trx_started AS CHAR) FROM information_schema.innodb_trx")) {
            while (result.next()) {
                if (result.getBoolean(1)) {
                    fresh = true;
                } else {
                    open.add(result.getLong(2) == 0 ? Dialect.PREPARED : result.getString(3));
                }
            }
        }
        return fresh ? Optional.of(open) : Optional.empty();
    }
}
