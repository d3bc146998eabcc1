package dev.cannery.it.flink;

import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** A Flink job that runs each of its arguments as a statement of Flink SQL, in batch mode. */
public final class SqlClient {
    private SqlClient() {}

    public static void main(String[] statements) throws Exception {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        for (String statement : statements) {
            tables.executeSql(statement).await();
        }
    }
}
