package dev.cannery.cdc.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.cannery.cdc.internal.log.Log;
import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.Purpose;
import dev.cannery.jdbc.api.Sql;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** The messages of PostgreSQL's own output plugin, {@code pgoutput}, in version 1 of its protocol. */
final class PgOutputLog implements Log {
    private static final Instant EPOCH = Instant.parse("2000-01-01T00:00:00Z");
    private static final Map<String, String> REPLICATION =
            Map.of("replication", "database", "assumeMinServerVersion", "10", "preferQueryMode", "simple");
    /** No such table, and no such column. */
    private static final List<String> GONE = Arrays.asList("42P01", "42703");

    private static final long STATUS_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final Postgres server;
    private final Connection connection;
    private final PGReplicationStream stream;
    private final Map<Integer, LoggedRelation> relations = new HashMap<>();
    private long reached;
    private boolean inTransaction;
    private long transaction;
    private long lastStatus = System.nanoTime() - STATUS_NANOS;

    PgOutputLog(Postgres server, String slot, String publication, Point from) throws SQLException {
        this.server = server;
        this.reached = from.order();
        this.connection = server.database.with(REPLICATION).connect(Purpose.WRITE);
        try {
            connection.setAutoCommit(true);
            // Nothing is read while a sink is slow. The catalog's connection notices a server that has gone.
            Sql.execute(connection, List.of("SET wal_sender_timeout = 0"));
            this.stream = connection
                    .unwrap(PGConnection.class)
                    .getReplicationAPI()
                    .replicationStream()
                    .logical()
                    .withSlotName(slot)
                    .withSlotOption("proto_version", 1)
                    .withSlotOption(
                            "publication_names",
                            server.dialect.quote(publication).replace("'", "''"))
                    .withStartPosition(LogSequenceNumber.valueOf(from.order()))
                    .withAutomaticFlush(false)
                    .start();
        } catch (SQLException e) {
            Server.drop(connection);
            throw e;
        }
    }

    static Point point(long lsn) {
        return new Point(lsn, LogSequenceNumber.valueOf(lsn).asString());
    }

    @Override
    public boolean poll(Listener listener, boolean wait) throws SQLException, InterruptedException {
        ByteBuffer message = stream.readPending();
        if (message != null) {
            read(message, listener);
            return true;
        } else if (stream.isClosed()) {
            throw new SQLException("the server has ended the stream", "08006");
        }
        // Between transactions, the server's keepalives say how far it has read.
        if (!inTransaction && stream.getLastReceiveLSN().asLong() > reached) {
            reach(stream.getLastReceiveLSN().asLong(), listener);
        } else if (wait) {
            Thread.sleep(1);
        }
        return false;
    }

    private void reach(long lsn, Listener listener) {
        reached = lsn;
        listener.reached(point(lsn));
    }

    private void read(ByteBuffer message, Listener listener) throws SQLException {
        byte kind = message.get();
        switch (kind) {
            case 'B' -> {
                message.getLong();
                Instant committed = EPOCH.plus(message.getLong(), ChronoUnit.MICROS);
                inTransaction = true;
                transaction = Integer.toUnsignedLong(message.getInt());
                listener.begin(transaction, committed);
            }
            case 'C' -> {
                inTransaction = false;
                reach(message.getLong(message.position() + Byte.BYTES + Long.BYTES), listener);
            }
            case 'R' -> relations.put(message.getInt(), new LoggedRelation(message, server));
            case 'I', 'U', 'D' -> {
                int oid = message.getInt();
                LoggedRelation relation = requireNonNull(relations.get(oid));
                for (int table : listener.tablesOf(Integer.toUnsignedString(oid))) {
                    try {
                        relation.deliver(kind, message.duplicate(), transaction, table, listener);
                    } catch (SQLException e) {
                        if (!GONE.contains(e.getSQLState())) {
                            throw e;
                        }
                        listener.redefined(table, "it was altered before a large value could be read from it");
                    }
                }
            }
            case 'T' -> {
                int count = message.getInt();
                message.get();
                for (int i = 0; i < count; i++) {
                    listener.tablesOf(Integer.toUnsignedString(message.getInt()))
                            .forEach(table -> listener.missed(table, "it was truncated"));
                }
            }
            default -> {} // A type's name, or a transaction's origin.
        }
    }

    /** The status also asks for a keepalive. */
    @Override
    public void acknowledge(Point point) throws SQLException {
        if (System.nanoTime() - lastStatus >= STATUS_NANOS) {
            lastStatus = System.nanoTime();
            stream.setFlushedLSN(LogSequenceNumber.valueOf(point.order()));
            stream.setAppliedLSN(LogSequenceNumber.valueOf(point.order()));
            stream.forceUpdateStatus();
        }
    }

    @Override
    public void close() {
        Server.drop(connection);
    }
}
