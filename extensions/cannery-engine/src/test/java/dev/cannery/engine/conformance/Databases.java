package dev.cannery.engine.conformance;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The suite's SQLite files. */
final class Databases {
    private Databases() {}

    /** Payments, of which some have no account, some repeat a receipt, and some have no number for an amount. */
    static void writeShop(Path file) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE payments (id integer PRIMARY KEY, account int, receipt int, amount text)");
            statement.execute("""
                    WITH RECURSIVE numbers (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM numbers WHERE id < 5000)
                    INSERT INTO payments SELECT id,
                      CASE WHEN id % 37 > 0 THEN id * 7919 % 900 END,
                      CASE WHEN id % 450 = 0 THEN id - 333 ELSE id END,
                      CASE WHEN id % 777 = 0 THEN 'gift' ELSE (id % 300) || '.25' END
                    FROM numbers""");
        }
    }

    /** The table that the case writes, a row to a line. */
    static String receipts(Path file) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT json_array(receipt, id, account, amount, at) FROM receipts ORDER BY receipt")) {
            StringBuilder text = new StringBuilder();
            while (rows.next()) {
                text.append(rows.getString(1)).append('\n');
            }
            return text.toString();
        }
    }
}
