package dev.cannery.jdbc.internal.write;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.ForeignKey;
import dev.cannery.jdbc.api.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Deletes all rows of the tables that {@code mode: replace} loads, in an order that their foreign keys accept. */
final class Clearing {
    private Clearing() {}

    static void clear(List<TargetTable> tables, References references, Connection connection, Dialect dialect)
            throws SQLException {
        List<TargetTable> order = new ArrayList<>(references.parentsFirst());
        order.retainAll(tables);
        Collections.reverse(order);
        for (TargetTable table : order) {
            for (ForeignKey key : references.to(table)) {
                if (references.child(key).filter(order::contains).isEmpty()
                        && key.actsOnDelete()
                        && isInUse(key, connection, dialect)) {
                    throw new RunException(
                            "mode: replace would delete all rows of '"
                                    + table.destination().found.name()
                                    + "', and the ON DELETE rule of '" + key.child()
                                    + "' would then delete or change rows there too; use mode: upsert, or replace that table as well");
                }
            }
        }
        for (int i = 0; i < order.size(); i++) {
            // In a cycle, some children can only be deleted after their parents, so they first stop referring to them.
            for (ForeignKey key : references.to(order.get(i))) {
                TargetTable child = references.child(key).orElse(null);
                if (child != null && order.indexOf(child) >= i) {
                    detach(key.child(), references.detachable(child, key), connection, dialect);
                }
            }
            Sql.execute(
                    connection,
                    List.of("DELETE FROM "
                            + dialect.quoteTable(
                                    order.get(i).destination().found.name())));
        }
    }

    private static void detach(String table, List<String> columns, Connection connection, Dialect dialect)
            throws SQLException {
        for (String column : columns) {
            Sql.of("UPDATE " + dialect.quoteTable(table) + " SET " + dialect.quote(column) + " = NULL WHERE "
                            + dialect.quote(column) + " IS NOT NULL")
                    .update(connection, dialect);
        }
    }

    private static boolean isInUse(ForeignKey key, Connection connection, Dialect dialect) throws SQLException {
        String referring = key.childColumns().stream()
                .map(column -> dialect.quote(column) + " IS NOT NULL")
                .collect(joining(" AND "));
        return Sql.of("SELECT 1 FROM " + dialect.quoteTable(key.child()) + " WHERE " + referring)
                .hasRow(connection, dialect);
    }
}
