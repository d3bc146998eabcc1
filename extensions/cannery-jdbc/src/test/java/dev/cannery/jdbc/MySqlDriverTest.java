package dev.cannery.jdbc;

/** MySQL's own driver, against a MariaDB server. */
class MySqlDriverTest extends MariaDbTest {
    @Override
    String url() {
        return server.url().replace("jdbc:mariadb:", "jdbc:mysql:");
    }
}
