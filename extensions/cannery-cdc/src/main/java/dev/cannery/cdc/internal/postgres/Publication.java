package dev.cannery.cdc.internal.postgres;

import dev.cannery.api.run.RunException;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.Sql;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The publication that says which tables the slot sends. It lists each {@link Leaf} by itself, and never a partitioned
 * table: a new partition is then published only once it is known to be fit, and a partition's truncate is sent.
 */
final class Publication {
    private static final long POLL_MILLIS = 100;

    /** Those who are writing to one of some tables. */
    private static final String WRITERS = """
            SELECT virtualtransaction FROM pg_locks
            WHERE mode = 'RowExclusiveLock' AND granted AND relation::text = ANY (string_to_array(?, ','))
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""";

    private static final String PARTITIONS =
            "SELECT 1 FROM pg_class WHERE relispartition AND oid::text = ANY (string_to_array(?, ','))";

    /** Those of some tables that have a row filter or a column list. Older servers have neither. */
    private static final String NARROWED = """
            SELECT prrelid::regclass FROM pg_publication_rel r JOIN pg_publication p ON p.oid = prpubid
            WHERE pubname = ? AND prrelid::text = ANY (string_to_array(?, ','))
              AND coalesce(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NOT NULL""";

    final String name;
    private final boolean own;
    private final Server server;
    private final Set<String> unsettled = new HashSet<>();

    /** @param own false if the pipeline names it, so that others may rely on it too; it is then only added to */
    Publication(String name, boolean own, Server server) {
        this.name = name;
        this.own = own;
        this.server = server;
    }

    /** Makes it, or brings it in line with the tables as they are now. */
    void update(List<String> tables) throws SQLException, InterruptedException {
        String quoted = server.dialect.quote(name);
        List<List<String>> found = server.rows(
                "SELECT puballtables, pubinsert AND pubupdate AND pubdelete AND pubtruncate, to_jsonb(p) ->> 'pubviaroot' FROM pg_publication p WHERE pubname = ?",
                name);
        if (found.isEmpty()) {
            execute("CREATE PUBLICATION " + quoted);
        } else if (!found.get(0).get(1).equals("t")) {
            throw new RunException("publication " + name + " leaves out some kinds of change; run ALTER PUBLICATION "
                    + quoted + " SET (publish = 'insert, update, delete, truncate')");
        }
        Map<String, Leaf> wanted = new LinkedHashMap<>();
        for (String table : tables) {
            Leaf.familyOf(table, name, server).stream()
                    .filter(Leaf::canBePublished)
                    .forEach(leaf -> wanted.put(leaf.oid(), leaf));
        }
        String oids = String.join(",", wanted.keySet());
        if (!found.isEmpty() && found.get(0).get(2).equals("true")) {
            String byLeaf = "ALTER PUBLICATION " + quoted + " SET (publish_via_partition_root = false)";
            if (own) {
                execute(byLeaf);
            } else if (!server.column(PARTITIONS, oids).isEmpty()) {
                throw new RunException("publication " + name + " sends a partition's changes as its root's, without its"
                        + " truncates; name another, or if nothing else uses it, run " + byLeaf);
            }
        }
        List<String> narrowed = server.column(NARROWED, name, oids);
        if (!narrowed.isEmpty()) {
            throw new RunException("publication " + name + " leaves out rows or columns of " + narrowed.get(0)
                    + "; name another, or none");
        }
        if (!found.isEmpty() && found.get(0).get(0).equals("t")) {
            return;
        }
        for (Leaf leaf : wanted.values()) {
            if (leaf.published().isEmpty()) {
                unsettled.add(leaf.oid());
                execute("ALTER PUBLICATION " + quoted + " ADD TABLE ONLY " + leaf.name());
            }
        }
        for (List<String> listed : server.rows(
                "SELECT prrelid, prrelid::regclass FROM pg_publication_rel JOIN pg_publication p ON p.oid = prpubid WHERE pubname = ?",
                name)) {
            if (own && !wanted.containsKey(listed.get(0))) {
                execute("ALTER PUBLICATION " + quoted + " DROP TABLE ONLY " + listed.get(1));
            }
        }
        awaitWriters();
    }

    /** What a transaction wrote before its table was published is never sent, so a snapshot must wait for it. */
    private void awaitWriters() throws SQLException, InterruptedException {
        String relations = String.join(",", unsettled);
        Set<String> writers = new HashSet<>(unsettled.isEmpty() ? List.of() : server.column(WRITERS, relations));
        while (!writers.isEmpty()) {
            Thread.sleep(POLL_MILLIS);
            writers.retainAll(server.column(WRITERS, relations));
        }
        unsettled.clear();
    }

    boolean exists() throws SQLException {
        return !server.column("SELECT 1 FROM pg_publication WHERE pubname = ?", name)
                .isEmpty();
    }

    /** Says whether it existed. */
    boolean drop() throws SQLException {
        boolean exists = exists();
        execute("DROP PUBLICATION IF EXISTS " + server.dialect.quote(name));
        return exists;
    }

    private void execute(String statement) throws SQLException {
        Sql.execute(server.connection(), List.of(statement));
    }
}
