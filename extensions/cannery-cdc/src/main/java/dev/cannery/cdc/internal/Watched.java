package dev.cannery.cdc.internal;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.DatabaseColumn;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Fits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A captured table as the database had it when the run started, against which later definitions are checked. */
final class Watched {
    final Table table;
    /** The database's column for each of the table's. */
    final List<DatabaseColumn> columns = new ArrayList<>();

    private final Server server;
    private final RunContext context;
    private final List<String> key;
    private final boolean wholeOldRows;
    private final Set<String> known = new HashSet<>();

    Watched(Capture capture, Server server, RunContext context) {
        this.table = capture.table();
        this.server = server;
        this.context = context;
        DatabaseTable found = server.describe(table.name());
        key = found.key();
        wholeOldRows = server.logsWholeRows(found);
        for (Column column : table.schema().columns()) {
            DatabaseColumn now = found.columns().get(found.require(column.name()));
            capture.fetched()
                    .flatMap(schema -> schema.find(column.name()))
                    .filter(then -> !Fits.holds(then.type(), now.type()))
                    .ifPresent(then -> {
                        throw retyped(
                                column.name(),
                                then.type().nullable(),
                                now.type().nullable());
                    });
            columns.add(now);
        }
        known.addAll(capture.fetched()
                .orElseGet(() -> found.asTable(table.name()).schema())
                .names());
        noteAdded(found);
    }

    boolean hasWholeOldRows() {
        return wholeOldRows;
    }

    /** Whether the column at this position is in the database's primary key, which every old row has. */
    boolean isKey(int column) {
        return key.contains(columns.get(column).name());
    }

    /** Called when the log shows a new definition of the table. */
    void checkAgain() {
        DatabaseTable found = server.describe(table.name());
        for (DatabaseColumn then : columns) {
            int index = found.indexOf(then.name());
            if (index < 0) {
                throw dropped(then.name());
            }
            DatabaseColumn now = found.columns().get(index);
            if (!now.type().nullable().equals(then.type().nullable())) {
                throw retyped(then.name(), then.declared(), now.declared());
            }
        }
        if (wholeOldRows && !server.logsWholeRows(found)) {
            throw new RunException("'" + table.name() + "' no longer has REPLICA IDENTITY FULL");
        }
        noteAdded(found);
    }

    private void noteAdded(DatabaseTable found) {
        for (DatabaseColumn column : found.columns()) {
            if (known.add(column.name())) {
                context.note("column '" + column.name() + "' was added to '" + table.name() + "', and is ignored");
            }
        }
    }

    RunException dropped(String column) {
        return new RunException("column '" + column + "' of '" + table.name()
                + "' was dropped, or is missing from this part of the log");
    }

    private RunException retyped(String column, Object then, Object now) {
        return new RunException("column '" + column + "' of '" + table.name() + "' has changed from " + then + " to "
                + now + "; build again");
    }
}
