package dev.cannery.jdbc;

/** H2 stands for the databases that have no dialect of their own. */
class PlainJdbcTest extends IncrementalContract {
    @Override
    String url() {
        return "jdbc:h2:mem:plain;DB_CLOSE_DELAY=-1";
    }

    @Override
    String textIgnoringCase() {
        return "varchar_ignorecase(9)";
    }
}
