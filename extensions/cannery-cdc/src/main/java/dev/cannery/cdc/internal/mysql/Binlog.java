package dev.cannery.cdc.internal.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunContext;
import dev.cannery.cdc.internal.log.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the binary log into transactions, and passes on those that committed. The log also has rows that did not: before a
 * {@code ROLLBACK TO}, and in an XA transaction, whose outcome comes later.
 */
final class Binlog implements Log {
    /** A flag of MariaDB's GTID event: no {@code COMMIT} follows the statement. */
    private static final int STANDALONE = 1;

    private final MySql server;
    private final BinlogConnection connection;
    private final RunContext context;
    private final CommittedEvents committed;

    /** The ids of the open transaction's tables that matter. */
    private final Set<Long> wanted = new HashSet<>();

    private final Set<TableName> captured = new HashSet<>();
    private BinlogPoint at;
    private TransactionBuffer buffer;
    private boolean inTransaction;
    private String xid = "";

    /** The transaction that is being passed on. */
    private @Nullable TransactionBuffer delivering;

    private Runnable delivered = () -> {};

    Binlog(MySql server, BinlogConnection connection, BinlogPoint from, RunContext context) {
        this.server = server;
        this.connection = connection;
        this.at = from;
        this.context = context;
        this.buffer = new TransactionBuffer(context);
        this.committed = new CommittedEvents(server);
        IntStream.range(0, server.size()).mapToObj(server::name).forEach(captured::add);
    }

    @Override
    public boolean poll(Listener listener, boolean wait) throws SQLException, IOException, InterruptedException {
        if (delivering != null) {
            BinlogEvent event = delivering.next();
            if (event != null) {
                committed.deliver(event, listener);
            } else {
                delivering.discard();
                delivering = null;
                delivered.run();
                listener.reached(at.point());
            }
            return true;
        }
        BinlogEvent event = connection.take(wait);
        if (event != null) {
            boolean moved = move(event);
            read(event, listener);
            if (moved && !inTransaction && delivering == null) {
                listener.reached(at.point());
            }
        }
        return event != null;
    }

    /** Says whether the event leads to a point whose file is known by its age too. */
    private boolean move(BinlogEvent event) {
        if (event.type() == BinlogEvent.ROTATE) {
            ByteBuffer body = event.body();
            long position = body.getLong();
            String file = new String(Wire.bytes(body, body.remaining()), UTF_8);
            at = file.equals(at.file()) ? at : new BinlogPoint(file, position, 0);
            return false;
        }
        long created = event.type() == BinlogEvent.FORMAT_DESCRIPTION ? event.seconds() : at.created();
        at = new BinlogPoint(at.file(), Math.max(at.position(), event.end()), created);
        return true;
    }

    private void read(BinlogEvent event, Listener listener) {
        switch (event.type()) {
            case BinlogEvent.MARIADB_GTID ->
                inTransaction = (event.body().get(BinlogEvent.HEADER + 12) & STANDALONE) == 0;
            case BinlogEvent.QUERY, BinlogEvent.LOAD_QUERY -> readStatement(event, listener);
            case BinlogEvent.XID -> commit(take(), event, listener);
            case BinlogEvent.XA_PREPARE -> {
                if (event.body().get() != 0) { // In one phase.
                    commit(take(), event, listener);
                } else {
                    server.prepared.put(xid, take());
                }
            }
            case BinlogEvent.TABLE_MAP -> {
                inTransaction = true;
                TableMap map = new TableMap(event);
                TableName name = new TableName(map.database, map.table);
                if (captured.contains(name) || !server.cascades.from(name).isEmpty()) {
                    wanted.add(event.tableId());
                    buffer.add(event);
                }
            }
            case BinlogEvent.INCIDENT, BinlogEvent.COMPRESSED_TRANSACTION, BinlogEvent.COMPRESSED_QUERY ->
                keep(event, listener);
            default -> {
                if (event.rows() != null && wanted.contains(event.tableId())) {
                    buffer.add(event);
                }
            }
        }
    }

    private void readStatement(BinlogEvent event, Listener listener) {
        LoggedStatement statement = event.statement();
        if (statement.startsWith("BEGIN") || statement.startsWith("XA START")) {
            inTransaction = true;
        } else if (statement.startsWith("COMMIT")) {
            commit(take(), event, listener);
        } else if (statement.startsWith("SAVEPOINT")) {
            buffer.savepoint(statement.savepoint());
        } else if (statement.startsWith("ROLLBACK TO")) {
            buffer.rollBackTo(statement.savepoint());
        } else if (statement.startsWith("ROLLBACK")) {
            take().discard();
        } else if (statement.startsWith("XA END")) {
            xid = statement.xid();
        } else if (statement.startsWith("XA ROLLBACK")) {
            Optional.ofNullable(server.prepared.remove(statement.xid())).ifPresent(TransactionBuffer::discard);
        } else if (statement.startsWith("XA COMMIT") && server.prepared.containsKey(statement.xid())) {
            commit(requireNonNull(server.prepared.get(statement.xid())), event, listener);
            delivered = () -> server.prepared.remove(statement.xid());
        } else {
            keep(event, listener);
        }
    }

    /** Outside a transaction, an event is one by itself. */
    private void keep(BinlogEvent event, Listener listener) {
        buffer.add(event);
        if (!inTransaction) {
            commit(take(), event, listener);
        }
    }

    private TransactionBuffer take() {
        TransactionBuffer taken = buffer;
        buffer = new TransactionBuffer(context);
        wanted.clear();
        inTransaction = false;
        return taken;
    }

    private void commit(TransactionBuffer transaction, BinlogEvent end, Listener listener) {
        if (!transaction.isEmpty()) {
            listener.begin(at.order(), Instant.ofEpochSecond(end.seconds()));
        }
        transaction.rewind();
        delivering = transaction;
        delivered = () -> {};
        committed.begin();
    }

    @Override
    public void close() {
        connection.close();
        buffer.discard();
    }
}
