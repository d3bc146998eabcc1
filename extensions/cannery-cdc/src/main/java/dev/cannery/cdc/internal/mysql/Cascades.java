package dev.cannery.cdc.internal.mysql;

import dev.cannery.cdc.internal.log.Server;
import dev.cannery.cdc.internal.log.Unfit;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The foreign keys by which a change of one table changes a captured one. InnoDB carries them out without logging it. */
final class Cascades {
    private static final String NAME = "`((?:[^`]|``)+)`";

    /** The catalog's tables hide keys from a user who may only select, but {@code SHOW CREATE TABLE} does not. */
    private static final Pattern FOREIGN_KEY = Pattern.compile(
            "(?m)^ +CONSTRAINT .* FOREIGN KEY \\(.*\\) REFERENCES (?:" + NAME + "\\.)?" + NAME + " \\((.*)\\)(.*)$");

    private static final String ACTS = " (CASCADE|SET NULL|SET DEFAULT).*";
    private static final int NO_SUCH_TABLE = 1146;
    private static final int DENIED = 1142;

    private final Map<TableName, List<Cascade>> byParent = new HashMap<>();

    /**
     * What a change of a parent table reaches, directly or through other tables.
     *
     * @param table the captured one
     * @param onUpdate the places, from 0, of the parent's columns whose change does
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Cascade(int table, boolean onDelete, int[] onUpdate) {}

    List<Cascade> from(TableName parent) {
        return byParent.getOrDefault(parent, List.of());
    }

    /** Finds those that reach a captured table, in place of the ones known so far. */
    void find(int captured, String database, String table, Server server) throws SQLException, Unfit {
        byParent.values().forEach(cascades -> cascades.removeIf(cascade -> cascade.table() == captured));
        climb(captured, database, table, server, new HashSet<>());
    }

    private void climb(int captured, String database, String table, Server server, Set<TableName> seen)
            throws SQLException, Unfit {
        if (!seen.add(new TableName(database, table))) {
            return;
        }
        for (Matcher key = FOREIGN_KEY.matcher(definition(database, table, server)); key.find(); ) {
            boolean onDelete = key.group(4).matches(".*ON DELETE" + ACTS);
            boolean onUpdate = key.group(4).matches(".*ON UPDATE" + ACTS);
            if (onDelete || onUpdate) {
                String parentDatabase =
                        key.group(1) == null ? database : key.group(1).replace("``", "`");
                String parent = key.group(2).replace("``", "`");
                String referenced = key.group(3).toLowerCase(Locale.ROOT);
                int[] places = server.rows(MySql.COLUMNS, parentDatabase, parent).stream()
                        .filter(column -> onUpdate
                                && referenced.contains(
                                        server.dialect.quote(column.get(0).toLowerCase(Locale.ROOT))))
                        .mapToInt(column -> Integer.parseInt(column.get(1)) - 1)
                        .toArray();
                byParent.computeIfAbsent(new TableName(parentDatabase, parent), unused -> new ArrayList<>())
                        .add(new Cascade(captured, onDelete, places));
                climb(captured, parentDatabase, parent, server, seen);
            }
        }
    }

    private static String definition(String database, String table, Server server) throws SQLException, Unfit {
        String name = server.dialect.quote(database) + "." + server.dialect.quote(table);
        try {
            return server.rows("SHOW CREATE TABLE " + name).get(0).get(1);
        } catch (SQLException e) {
            if (e.getErrorCode() == DENIED) {
                throw new Unfit(
                        Unfit.Cause.SETUP,
                        "foreign keys carry changes of " + name
                                + " into a captured table unlogged; grant SELECT on it");
            } else if (e.getErrorCode() == NO_SUCH_TABLE) {
                return "";
            }
            throw e;
        }
    }
}
