package dev.cannery.cdc.internal.postgres;

import dev.cannery.cdc.internal.log.Server;
import java.sql.SQLException;
import java.util.List;

/**
 * One of the tables that hold a captured table's rows: itself, a partition, or one that inherits from it.
 *
 * @param name as SQL spells it
 * @param storage changes whenever its rows are written anew
 * @param published its entry in the publication, or the empty string
 */
record Leaf(
        String oid,
        String name,
        boolean isLogged,
        boolean hasRows,
        String identity,
        boolean hasPlainKey,
        String storage,
        String published) {
    private static final String QUERY = """
            WITH RECURSIVE family(oid) AS (
              SELECT to_regclass(?)::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = oid)
            SELECT c.oid, c.oid::regclass, relkind, relpersistence, relreplident,
              EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary AND indimmediate), relfilenode,
              (SELECT r.oid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = prpubid WHERE prrelid = c.oid AND pubname = ?)
            FROM family JOIN pg_class c USING (oid) ORDER BY c.oid""";

    /** A table and all below it. */
    static List<Leaf> familyOf(String table, String publication, Server server) throws SQLException {
        return server.rows(QUERY, server.dialect.quoteTable(table), publication).stream()
                .map(row -> new Leaf(
                        row.get(0),
                        row.get(1),
                        row.get(2).equals("r") && row.get(3).equals("p"),
                        !row.get(2).equals("p"),
                        row.get(4),
                        row.get(5).equals("t"),
                        row.get(6),
                        row.get(7)))
                .toList();
    }

    boolean logsWholeRows() {
        return identity.equals("f");
    }

    /** PostgreSQL refuses every update and delete of a published table whose log could not say which row is meant. */
    boolean canBePublished() {
        return isLogged && (logsWholeRows() || (identity.equals("d") && hasPlainKey));
    }
}
