package dev.cannery.jdbc.internal.write;

import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes again, from their {@link RedoLog}s, the transaction that a session's sinks did not commit in an earlier run.
 * It waits for the last of them, since one's rows may refer to another's.
 */
final class Recovery implements AutoCloseable {
    private final Session session;
    private final List<Redo> redos = new ArrayList<>();
    private int sinks;

    private record Redo(TargetTable table, Path log, Session.Action mark) {}

    Recovery(Session session) {
        this.session = session;
    }

    /** Called once for each of the session's sinks. */
    void expectSink() {
        sinks++;
    }

    /** @param mark records in the transaction that it is the one of the sink's receipt */
    void add(TargetTable table, Path log, Session.Action mark) throws SQLException, IOException {
        redos.add(new Redo(table, log, mark));
        if (redos.size() == sinks) {
            finish();
        }
    }

    /** Also called before a sink opens, in case some of them had nothing to make again. */
    void finish() throws SQLException, IOException {
        if (redos.isEmpty()) {
            return;
        }
        for (Redo redo : redos) {
            replay(redo.table(), redo.log());
            session.write(redo.mark());
        }
        redos.clear();
        session.settle();
        session.prepare();
        session.commit();
        session.reset();
    }

    /** The log's rows have been paired and checked already. */
    private static void replay(TargetTable table, Path log) throws SQLException, IOException {
        Sink.Refusals fatal = (row, cause) -> {
            throw new RunException("cannot finish the commit of an earlier run: " + cause.getMessage());
        };
        Pending rows = table.pending();
        RedoLog.replay(log, table.codecs, rows.row, () -> {
            rows.add(table.loader().bulk());
            if (rows.size() == table.writing.batchSize()) {
                table.load(rows, 0, rows.size(), fatal);
                rows.clear();
            }
        });
        table.load(rows, 0, rows.size(), fatal);
    }

    @Override
    public void close() {}
}
