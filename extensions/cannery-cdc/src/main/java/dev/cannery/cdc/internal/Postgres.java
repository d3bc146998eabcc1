package dev.cannery.cdc.internal;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.Database;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** PostgreSQL, through a replication slot and a publication that both have the stream's name. */
final class Postgres extends Server {
    private final String schema;
    private final Optional<String> usersSlot;

    /** Takes the slot that the pipeline names, if it does. That one is never dropped. */
    Postgres(Database database, Optional<String> usersSlot) {
        super(database);
        this.schema = query("SELECT current_schema()").get(0);
        this.usersSlot = usersSlot;
    }

    @Override
    void check(Notebook notebook, RunContext context) {
        require("wal_level", query("SHOW wal_level").get(0), "logical");
        String slot = usersSlot.orElse(notebook.name());
        if (notebook.start().isPresent()
                && query("SELECT slot_name FROM pg_replication_slots WHERE slot_name = ?", slot)
                        .isEmpty()) {
            throw new RunException("replication slot '" + slot
                    + "' is gone, and with it the changes since the last run; " + Notebook.START_AGAIN);
        }
        for (String idle : query(
                "SELECT slot_name FROM pg_replication_slots WHERE slot_name ~ '^cannery_' AND NOT active AND slot_name <> ?",
                slot)) {
            context.note("idle replication slot '" + idle + "' keeps the server's log; if no stopped pipeline needs it,"
                    + " run SELECT pg_drop_replication_slot('" + idle + "')");
        }
    }

    @Override
    boolean logsWholeRows(DatabaseTable table) {
        String identity = query(
                        "SELECT relreplident FROM pg_class WHERE oid = to_regclass(?)",
                        database.dialect().quoteTable(table.name()))
                .get(0);
        if (!identity.equals("f") && !(identity.equals("d") && !table.key().isEmpty())) {
            throw new RunException("the log does not say which row of '" + table.name()
                    + "' an update or a delete means;" + " run ALTER TABLE " + table.name() + " REPLICA IDENTITY FULL");
        }
        return identity.equals("f");
    }

    @Override
    String qualify(String table) {
        return table.contains(".") ? table : schema + "." + table;
    }

    @Override
    String qualifierField() {
        return "schema";
    }

    @Override
    Map<String, String> settings(Address address, Notebook notebook, Collection<String> tables) {
        Map<String, String> settings = new HashMap<>();
        settings.put("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
        settings.put("database.dbname", query("SELECT current_database()").get(0));
        settings.put("plugin.name", "pgoutput");
        settings.put("slot.name", notebook.name());
        // The server may take a moment to notice that a killed run has let go of the slot.
        settings.put("slot.max.retries", "120");
        settings.put("slot.retry.delay.ms", "500");
        settings.put("publication.name", notebook.name());
        settings.put("publication.autocreate.mode", "filtered");
        settings.put("publish.via.partition.root", "true");
        settings.put("status.update.interval.ms", "1000");
        settings.put("interval.handling.mode", "string");
        settings.put("include.unknown.datatypes", "true");
        // The server sends nothing of other tables' changes, so without this an idle table would pin the log.
        settings.put("heartbeat.action.query", "SELECT pg_logical_emit_message(true, 'cannery', '')");
        // An update leaves out the large values that it did not change; unless the old row has them, they are read
        // back.
        settings.put("post.processors", "toast");
        settings.put("post.processors.toast.type", "io.debezium.processors.reselect.ReselectColumnsPostProcessor");
        settings.put("post.processors.toast.reselect.unavailable.values", "true");
        settings.put("post.processors.toast.reselect.null.values", "false");
        return settings;
    }

    @Override
    void forget(Notebook notebook) {
        if (usersSlot.isEmpty()) {
            query(
                    "SELECT pg_terminate_backend(active_pid) FROM pg_replication_slots WHERE slot_name = ? AND active",
                    notebook.name());
            dropSlot(notebook.name());
            ask(connection -> {
                Sql.execute(
                        connection,
                        List.of("DROP PUBLICATION IF EXISTS "
                                + database.dialect().quote(notebook.name())));
                return true;
            });
        }
    }

    /** A slot cannot be dropped until the session that used it has gone. */
    private void dropSlot(String slot) {
        for (int tries = 0;
                tries < 300
                        && !query("SELECT 1 FROM pg_replication_slots WHERE slot_name = ? AND active", slot)
                                .isEmpty();
                tries++) {
            query("SELECT pg_sleep(0.1)");
        }
        query("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = ?", slot);
    }
}
