package dev.cannery.jdbc.internal.dialect;

import dev.cannery.jdbc.internal.database.Purpose;
import java.util.Map;
import java.util.Optional;

/** MariaDB's driver. The server speaks MySQL's SQL. */
public final class MariaDbDialect extends MySqlDialect {
    static {
        // The driver would print every refusal, with the values in it, sensitive or not.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
    }

    @Override
    public Optional<Library> driver() {
        return Optional.of(new Library("org.mariadb.jdbc.Driver", "org.mariadb.jdbc:mariadb-java-client:3.5.11"));
    }

    @Override
    public Map<String, String> properties(Purpose purpose) {
        // The text protocol cuts a float to six digits.
        return Map.of(
                "useServerPrepStmts", "true",
                "useBulkStmts", "true",
                "tinyInt1isBit", "false",
                "yearIsDateType", "false",
                "allowLocalInfile", "false");
    }

    @Override
    public int fetchSize() {
        return 1000;
    }
}
