package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.change.ChangePairs;
import dev.cannery.internal.file.ChunkSize;
import dev.cannery.internal.pack.Places;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.run.UsageException;
import dev.cannery.jdbc.internal.database.Access;
import dev.cannery.jdbc.internal.database.BulkLoad;
import dev.cannery.jdbc.internal.database.Database;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Dialect;
import dev.cannery.jdbc.internal.database.LocalReaders;
import dev.cannery.jdbc.internal.database.Sql;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one table's rows, or applies its changes, in the transaction of its database's {@link Session}. */
public final class JdbcSink implements Sink {
    private final RunContext context;
    private final Database database;
    private final Writing writing;
    private final String name;
    private final Session session;
    private final Places places = new Places();
    private @Nullable Destination destination;
    private @Nullable Loader loader;
    private @Nullable RepeatedKeys repeats;
    private @Nullable ExactlyOnce exactlyOnce;
    private List<String> advanceCounters = List.of();
    private volatile boolean written;

    public JdbcSink(RunContext context, Access access, Writing writing) {
        if (writing.mode() == Mode.REPLACE && context.isTrial()) {
            throw new UsageException("--limit is a trial, but sink '" + context.node()
                    + "' has mode: replace, and would keep only those rows");
        }
        Database resolved = access.resolve(context);
        this.context = context;
        this.database = resolved;
        this.writing = writing;
        this.name = context.resolve(writing.into());
        this.session = context.shared(Session.class, resolved.identity(), () -> new Session(resolved));
        if (writing.accumulates()
                && writing.table().incremental()
                && writing.table().bounded()
                && context.stateFolder().isPresent()) {
            session.requireExactlyOnce();
        }
        ChunkSize.of(context).enlarge(context.threads());
    }

    @Override
    public void open() throws IOException {
        try {
            Loader opened = connect();
            if (session.isExactlyOnce()) {
                exactlyOnce().watch(context, session, opened);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Finds or makes the table, and writes the statements for it. */
    private Loader connect() throws SQLException {
        Connection connection = session.connection();
        Dialect dialect = database.dialect();
        if (LocalReaders.of(context, database).arePresent()) {
            Sql.execute(connection, dialect.yieldToReaders());
        }
        Loader made;
        if (writing.statement().isPresent()) {
            Operation custom = Operations.custom(
                    connection,
                    dialect,
                    writing.statement().get(),
                    writing.table().schema(),
                    context);
            made = new Loader(connection, database, writing, custom, null, null, null);
        } else {
            Destination target = new Destination(writing.table(), findOrCreate(connection), dialect);
            Operations operations = new Operations(connection, dialect, target);
            made = loader(connection, target, operations);
            destination = target;
            advanceCounters = dialect.advanceCounters(connection, target.found.name(), target.names());
            repeats = writing.watchesKeys()
                    ? new RepeatedKeys(context, writing, made, operations.clashInSpelling())
                    : null;
        }
        connection.commit();
        loader = made;
        return made;
    }

    private ExactlyOnce exactlyOnce() throws SQLException {
        if (exactlyOnce == null) {
            exactlyOnce = new ExactlyOnce(
                    context.stateFolder().orElseThrow(), writing.table(), name, session.connection(), database);
        }
        return exactlyOnce;
    }

    private DatabaseTable findOrCreate(Connection connection) throws SQLException {
        Dialect dialect = database.dialect();
        Optional<DatabaseTable> found = dialect.describe(connection, name);
        if (found.isEmpty() && writing.createTable()) {
            Sql.execute(connection, List.of(dialect.createTable(connection, name, writing.table())));
            found = dialect.describe(connection, name);
        }
        return found.orElseThrow(
                () -> new RunException("table '" + name + "' does not exist, and create_table is false"));
    }

    private Loader loader(Connection connection, Destination target, Operations operations) throws SQLException {
        Dialect dialect = database.dialect();
        if (writing.mode() == Mode.REPLACE) {
            session.openWith(operations.clear());
        }
        BulkLoad bulk = dialect.bulkLoad(connection, target.found.name(), target.columns())
                .orElse(null);
        Operation insert = bulk == null ? operations.insert() : (rows, from, to) -> rows.send(bulk, from, to);
        if (!writing.byKey()) {
            return new Loader(connection, database, writing, insert, null, null, bulk);
        } else if (!target.hasUniqueIndexOnKey()) {
            context.note("'" + name + "' has no unique index on " + String.join(", ", target.key())
                    + ", so rows were looked up one by one");
            insert = null;
        }
        return new Loader(connection, database, writing, insert, operations.upsert(), operations.delete(), bulk);
    }

    @Override
    public Writer writer(Row row, Refusals refusals) {
        return new RowWriter(row, refusals, requireNonNull(loader));
    }

    @Override
    public Optional<Contents> contents() {
        return writing.byKey() && !writing.shared() ? Optional.of(new Rows()) : Optional.empty();
    }

    @Override
    public void prepare() {
        try {
            requireNonNull(loader).verify();
            session.prepare();
            if (written) {
                Sql.execute(session.connection(), advanceCounters);
                written = false;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public @Nullable String receipt() throws IOException {
        try {
            return exactlyOnce != null && session.isWriting() ? exactlyOnce.receipt() : null;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void commit() throws IOException {
        try {
            session.commit();
        } catch (SQLException e) {
            throw database.failure("cannot commit", e);
        }
        if (exactlyOnce != null) {
            requireNonNull(loader).onTaken((rows, from, to) -> {});
            exactlyOnce.committed();
        }
    }

    @Override
    public boolean recover(String receipt) throws IOException {
        try {
            ExactlyOnce once = exactlyOnce();
            if (once.hasCommitted(receipt)) {
                return true;
            }
            Optional<Path> log = once.logOf(receipt);
            if (log.isPresent()) {
                redo(log.get());
                once.mark(receipt);
                session.commit();
            }
            return log.isPresent();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void redo(Path log) throws SQLException, IOException {
        Refusals fatal = (row, cause) -> {
            throw new RunException("cannot finish the commit of an earlier run: " + cause.getMessage());
        };
        RowWriter writer = new RowWriter(new Row(writing.table().schema()), fatal, connect());
        session.begin();
        RedoLog.replay(log, writer.pending.row, writer::writeAgain);
        writer.sendAll();
        prepare();
    }

    @Override
    public void close() throws IOException {
        if (exactlyOnce != null) {
            exactlyOnce.close();
        }
    }

    @Override
    public void abort() throws SQLException {
        session.rollback();
    }

    private RunException failure(SQLException cause) {
        return database.failure(
                writing.statement().isPresent() ? "cannot run the statement" : "cannot write '" + name + "'", cause);
    }

    private final class Rows implements Contents {
        @Override
        public List<String> key() {
            return writing.table().key();
        }

        @Override
        public List<String> steadyColumns() {
            return writing.steadyColumns();
        }

        @Override
        public void read(Row row, Runnable each) {
            TableContents contents = new TableContents(database.dialect(), name, key());
            try {
                if (loader == null) {
                    contents.read(database, row, each);
                } else {
                    session.begin();
                    contents.read(session.connection(), row, each);
                }
            } catch (SQLException e) {
                throw database.failure("cannot read '" + name + "'", e);
            }
        }
    }

    private final class RowWriter implements Writer {
        private final Row row;
        private final Refusals refusals;
        private final Loader target;
        private final Fitting fitting;
        private final RowPacker packer;
        private final RowPacker ownPacker;
        private final Pending pending;
        private final @Nullable ChangePairs pairs;
        private final @Nullable KeyDigests keys;

        RowWriter(Row row, Refusals refusals, Loader target) {
            this.row = row;
            this.refusals = refusals;
            this.target = target;
            Table table = writing.table();
            Row own = new Row(row.schema());
            fitting = destination == null ? Fitting.plain(table) : destination.fitting(writing.byKey());
            packer = new RowPacker(row, places);
            ownPacker = new RowPacker(own, places);
            pending = new Pending(own, ownPacker, fitting);
            pairs = table.changes() ? new ChangePairs(row, table.key()) : null;
            keys = repeats == null ? null : new KeyDigests(row, table.key());
        }

        @Override
        public void write() {
            if (pairs == null) {
                pending.add(row, packer, target.bulk());
                if (keys != null) {
                    keys.add();
                }
            } else {
                fitting.apply(row); // A bad row must show now, while it is the current one.
                pairs.add();
            }
        }

        @Override
        public void endOfChange() {
            if (pairs != null) {
                pairs.drain((before, after) -> {
                    pending.row.copyFrom(after == null ? requireNonNull(before) : after);
                    pending.add(pending.row, ownPacker, target.bulk());
                });
            }
        }

        @Override
        public int buffered() {
            return pending.bytes();
        }

        /** Takes the row of a redo log that is in {@code pending.row}. Those have been paired and checked already. */
        void writeAgain() throws SQLException {
            pending.add(pending.row, ownPacker, target.bulk());
            if (pending.size() == writing.batchSize()) {
                sendAll();
            }
        }

        void sendAll() throws SQLException {
            written = true;
            target.load(pending, 0, pending.size(), refusals);
            pending.clear();
        }

        @Override
        public void flush() throws IOException {
            if (pending.size() == 0) {
                return;
            }
            try {
                session.begin();
                written = true;
                if (repeats != null && keys != null) {
                    repeats.load(pending, keys, refusals);
                } else {
                    sendAll();
                }
            } catch (SQLException e) {
                throw failure(e);
            } finally {
                pending.clear();
                if (keys != null) {
                    keys.clear();
                }
            }
        }
    }
}
