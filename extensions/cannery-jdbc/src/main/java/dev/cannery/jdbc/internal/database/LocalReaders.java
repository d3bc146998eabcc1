package dev.cannery.jdbc.internal.database;

import dev.cannery.api.run.RunContext;
import dev.cannery.jdbc.api.Database;

/**
 * Whether a source of this run reads a database that a sink may write too. Where readers and writers lock each other
 * out, as in SQLite, the sink must then keep out of the way until it commits.
 */
public final class LocalReaders implements AutoCloseable {
    private volatile boolean present;

    public static LocalReaders of(RunContext context, Database database) {
        return context.shared(LocalReaders.class, database.toString(), LocalReaders::new);
    }

    public void add() {
        present = true;
    }

    public boolean arePresent() {
        return present;
    }

    @Override
    public void close() {}
}
