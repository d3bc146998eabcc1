package dev.cannery.jdbc.internal.dialect;

import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.UnaryOperator;

/** MySQL changes a column only by defining it anew, and drops whatever the new definition does not repeat. */
final class MySqlAlter {
    private MySqlAlter() {}

    /**
     * The statement that defines a column as the server itself describes it, but for one edit.
     *
     * @param edit gets all that follows the column's name
     */
    static String modify(
            Connection connection, Dialect dialect, String table, DatabaseColumn column, UnaryOperator<String> edit)
            throws SQLException {
        String start = "  " + dialect.quote(column.name()) + " ";
        try (Statement statement = connection.createStatement();
                ResultSet shown = statement.executeQuery("SHOW CREATE TABLE " + dialect.quoteTable(table))) {
            shown.next();
            for (String line : shown.getString(2).split("\n", -1)) {
                if (line.startsWith(start + column.declared().spelling())) {
                    String definition = line.substring(start.length(), line.length() - (line.endsWith(",") ? 1 : 0));
                    return "ALTER TABLE " + dialect.quoteTable(table) + " MODIFY" + start + edit.apply(definition);
                }
            }
        }
        throw new SQLException("SHOW CREATE TABLE does not give the column's definition");
    }
}
