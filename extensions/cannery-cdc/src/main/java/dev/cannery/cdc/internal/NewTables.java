package dev.cannery.cdc.internal;

import dev.cannery.api.run.RunContext;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.DatabaseCatalog;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Watches for tables that match a {@code /regex/} of the source, and which the build did not find. */
final class NewTables {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final List<String> patterns;
    private final List<String> captured;
    private Instant nextLook = Instant.MIN;

    NewTables(List<String> patterns, List<String> captured) {
        this.patterns = patterns;
        this.captured = captured;
    }

    void look(Server server, RunContext context) throws SQLException {
        if (Instant.now().isBefore(nextLook)) {
            return;
        }
        nextLook = Instant.now().plus(INTERVAL);
        for (String pattern : patterns) {
            for (String table : DatabaseCatalog.matches(server.connection(), pattern)) {
                if (!captured.contains(table)) {
                    context.note("table '" + table + "' was added, and matches " + pattern
                            + "; a new build will bring its rows");
                }
            }
        }
    }
}
