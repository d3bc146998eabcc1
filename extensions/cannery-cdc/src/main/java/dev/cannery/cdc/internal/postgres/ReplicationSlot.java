package dev.cannery.cdc.internal.postgres;

import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.Purpose;
import dev.cannery.jdbc.api.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.postgresql.replication.LogSequenceNumber;

/** The replication slot, which has the server keep its log from the last point that was acknowledged. */
final class ReplicationSlot {
    private static final int DROP_POLLS = 300;
    private static final long POLL_MILLIS = 100;

    final String name;
    private final Server server;

    ReplicationSlot(String name, Server server) {
        this.name = name;
        this.server = server;
    }

    static Point point(String lsn) {
        return new Point(LogSequenceNumber.valueOf(lsn).asLong(), lsn);
    }

    /** The earliest point from which it can send, if it exists and the server has not given up its log. */
    Optional<Point> earliest() throws SQLException {
        return server
                .column(
                        "SELECT confirmed_flush_lsn FROM pg_replication_slots s WHERE slot_name = ? AND database = current_database()"
                                + " AND confirmed_flush_lsn IS NOT NULL AND to_jsonb(s) ->> 'wal_status' IS DISTINCT FROM 'lost'",
                        name)
                .stream()
                .findFirst()
                .map(ReplicationSlot::point);
    }

    /** The server first waits for the transactions that are writing, however long they take. */
    Point create() throws SQLException {
        try (Connection patient = server.database.connect(Purpose.WRITE)) {
            patient.setAutoCommit(true);
            return Sql.of("SELECT lsn FROM pg_create_logical_replication_slot(?, 'pgoutput')", name)
                    .list(patient, server.dialect, row -> point(row.getString(1)))
                    .get(0);
        }
    }

    /** Says whether it existed. The server may take a moment to notice that a run has let go of it. */
    boolean drop() throws SQLException, InterruptedException {
        String own = " FROM pg_replication_slots WHERE slot_name = ? AND database = current_database()";
        for (int poll = 0;
                poll < DROP_POLLS
                        && !server.column("SELECT 1" + own + " AND active", name)
                                .isEmpty();
                poll++) {
            Thread.sleep(POLL_MILLIS);
        }
        return !server.column("SELECT pg_drop_replication_slot(slot_name)" + own, name)
                .isEmpty();
    }
}
