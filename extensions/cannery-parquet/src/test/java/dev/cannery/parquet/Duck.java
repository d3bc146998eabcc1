package dev.cannery.parquet;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;

/** DuckDB in this process, with only the extensions that are built into it. */
final class Duck {
    private static final Connection CONNECTION = connect();

    private Duck() {}

    private static Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path write(Path file, String query, String... options) throws SQLException {
        try (Statement statement = CONNECTION.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (" + String.join(" ", options)
                    + (options.length == 0 ? "" : ", ") + "FORMAT parquet)");
        }
        return file;
    }

    /** Each row's values, with bars between them. */
    static List<String> query(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = CONNECTION.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
