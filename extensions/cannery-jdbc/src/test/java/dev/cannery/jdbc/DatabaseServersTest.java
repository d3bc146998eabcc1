package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import dev.cannery.jdbc.testing.PostgresServer;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DatabaseServersTest {
    @Test
    void mariaDbLogsRowsOnRequest() throws Exception {
        check(MariaDbServer.startWithBinlog(), "SELECT @@log_bin, @@binlog_format", "1|ROW");
    }

    @Test
    void postgresLogsLogicallyOnRequest() throws Exception {
        check(PostgresServer.startWithLogicalLog(), "SHOW wal_level", "logical");
    }

    private static void check(DatabaseServer server, String query, String expected) throws SQLException {
        try (server;
                Connection other = server.connect()) {
            assertThat(server.query(query)).containsExactly(expected);
            server.dropConnections();
            assertThat(other.isValid(5)).isFalse();
        }
        assertThatThrownBy(server::connect).isInstanceOf(SQLException.class);
    }
}
