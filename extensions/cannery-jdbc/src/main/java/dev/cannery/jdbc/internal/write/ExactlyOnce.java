package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunContext;
import dev.cannery.jdbc.api.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One sink's part in a commit that moves an incremental source's position. The first database to commit decides: its
 * {@link CommitMark} shows whether the rows arrived, and if not the source reads them again. Any further database must
 * then follow even after a kill, so it keeps its rows in a {@link RedoLog} until it has.
 */
final class ExactlyOnce implements AutoCloseable {
    private static final String LOGGED = " logged";

    private final CommitMark mark;
    private final Path logFile;
    private @Nullable RedoLog log;

    /** The session that is the first in the run to open a sink of this kind, and so the first to commit. */
    private record Decider(Session session) implements AutoCloseable {
        @Override
        public void close() {}
    }

    /**
     * @param folder the node's under {@code --state}
     * @param into the table's name in the database
     */
    ExactlyOnce(Path folder, Table table, String into, Connection connection, Database database) throws SQLException {
        Path idFile = folder.resolve("sinks.properties");
        Map<String, String> ids = DurableFiles.read(idFile);
        if (ids.putIfAbsent(table.name(), UUID.randomUUID().toString()) == null) {
            DurableFiles.write(idFile, ids);
        }
        String id = requireNonNull(ids.get(table.name()));
        this.mark = new CommitMark(connection, database, id, into);
        this.logFile = folder.resolve(id + ".redo");
    }

    /** Called as the sink opens. */
    void watch(RunContext context, Session session, TargetTable table) throws IOException {
        Files.deleteIfExists(logFile);
        if (!context.shared(Decider.class, "", () -> new Decider(session))
                .session()
                .equals(session)) {
            log = new RedoLog(logFile, table.codecs);
            table.onTaken(log);
        }
    }

    /** Marks the prepared transaction. */
    String receipt() throws SQLException, IOException {
        String receipt = UUID.randomUUID().toString();
        if (log != null) {
            log.seal();
            receipt += LOGGED;
        }
        mark(receipt);
        return receipt;
    }

    void mark(String receipt) throws SQLException {
        mark.set(receipt.replace(LOGGED, ""));
    }

    boolean hasCommitted(String receipt) throws SQLException {
        return mark.is(receipt.replace(LOGGED, ""));
    }

    /** The log from which to make the transaction again, unless this database was the one to decide. */
    Optional<Path> logOf(String receipt) {
        return receipt.endsWith(LOGGED) ? Optional.of(logFile) : Optional.empty();
    }

    void committed() throws IOException {
        close();
        Files.deleteIfExists(logFile);
    }

    @Override
    public void close() throws IOException {
        if (log != null) {
            log.close();
        }
    }
}
