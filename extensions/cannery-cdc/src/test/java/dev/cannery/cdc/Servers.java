package dev.cannery.cdc;

import dev.cannery.jdbc.testing.DatabaseServer;
import dev.cannery.jdbc.testing.MariaDbServer;
import dev.cannery.jdbc.testing.PostgresServer;

/** One server of each kind for all tests. They stop when the JVM does. */
final class Servers {
    static final DatabaseServer POSTGRES;
    static final DatabaseServer MARIADB;

    static {
        try {
            POSTGRES = PostgresServer.startWithLogicalLog();
            MARIADB = MariaDbServer.startWithBinlog();
            MARIADB.execute("SET GLOBAL time_zone = '+05:30'");
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private Servers() {}
}
