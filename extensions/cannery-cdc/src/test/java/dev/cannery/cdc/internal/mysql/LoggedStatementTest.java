package dev.cannery.cdc.internal.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoggedStatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    truncate Orders                                                  | shop.orders | false
                    /* note */ DROP TABLE IF EXISTS `a b`, other.orders              | other.orders | false
                    RENAME TABLE a TO b, c TO `shop` . `orders`                      | shop.orders | false
                    ALTER TABLE a RENAME TO orders                                   | shop.orders | false
                    ALTER TABLE a EXCHANGE PARTITION p WITH TABLE orders             | shop.orders | false
                    CREATE OR REPLACE TABLE orders (id int)                          | shop.orders | false
                    SET STATEMENT lock_wait_timeout=1 FOR TRUNCATE TABLE orders      | shop.orders | false
                    /*!40000 ALTER TABLE orders DISABLE KEYS */                      | shop.orders | true
                    ALTER TABLE orders ADD x decimal(5,2) COMMENT 'after, all', ADD KEY k (a, b) | shop.orders | true
                    ALTER TABLE shop.orders DROP INDEX k, ALGORITHM=INPLACE          | shop.orders | true
                    ALTER TABLE orders ADD x int AFTER id                            | shop.orders | false
                    ALTER TABLE orders ADD x int, DROP y                             | shop.orders | false
                    ALTER IGNORE TABLE orders ADD UNIQUE (a)                         | shop.orders | false
                    """)
    void findsTheTablesThatItDefines(String sql, String table, boolean harmless) {
        LoggedStatement statement = new LoggedStatement("shop", sql);
        assertThat(statement.definedTables()).contains(new TableName(table.split("\\.")[0], table.split("\\.")[1]));
        assertThat(statement.isHarmless()).isEqualTo(harmless);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE copy.orders (id int)",
                "CREATE TABLE b LIKE orders",
                "ALTER TABLE b ADD FOREIGN KEY (o) REFERENCES orders (id)",
                "CREATE INDEX k ON orders (a)",
                "OPTIMIZE TABLE orders",
                "GRANT SELECT ON TABLE orders TO x"
            })
    void leavesOutThoseThatItOnlyMentions(String sql) {
        assertThat(new LoggedStatement("shop", sql).definedTables()).doesNotContain(new TableName("shop", "orders"));
    }

    @Test
    void aWriteMayReachOnlyTheDatabasesThatItNames() {
        assertThat(new LoggedStatement("ops", "UPDATE heartbeat SET at = 'shop.orders'").mayReach("shop"))
                .isFalse();
        assertThat(new LoggedStatement("ops", "UPDATE `shop`.v SET a = 1").mayReach("shop"))
                .isTrue();
    }
}
