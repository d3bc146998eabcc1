package dev.cannery.cdc.benchmark;

import dev.cannery.jdbc.testing.DatabaseServer;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import java.io.IOException;
import java.io.StringReader;
import java.util.Properties;
import org.apache.kafka.connect.data.Struct;

/** Debezium's embedded engine with no sink: it drops every change, and prints the id of each row of {@code marks}. */
public final class DebeziumAlone {
    private DebeziumAlone() {}

    /** Takes {@code postgresql} or {@code mariadb}, and the server's port. */
    public static void main(String[] arguments) throws IOException {
        boolean postgres = arguments[0].equals("postgresql");
        Properties settings = new Properties();
        settings.load(new StringReader("""
                name=alone
                topic.prefix=alone
                connector.class=io.debezium.connector.%s
                database.hostname=%s
                database.port=%s
                database.user=%s
                database.password=%s
                %s
                table.include.list=.*[.](items|marks)
                offset.storage=org.apache.kafka.connect.storage.MemoryOffsetBackingStore
                schema.history.internal=io.debezium.relational.history.MemorySchemaHistory
                include.schema.changes=false
                tombstones.on.delete=false
                poll.interval.ms=50
                """.formatted(
                        postgres ? "postgresql.PostgresConnector" : "mariadb.MariaDbConnector",
                        DatabaseServer.HOST,
                        arguments[1],
                        DatabaseServer.USER,
                        DatabaseServer.PASSWORD,
                        postgres ? "database.dbname=shop\nplugin.name=pgoutput" : "database.server.id=4711")));
        DebeziumEngine.create(Connect.class)
                .using(settings)
                .notifying((events, committer) -> {
                    for (var event : events) {
                        if (event.destination().endsWith(".marks")) {
                            System.out.println(((Struct) event.value().value())
                                    .getStruct("after")
                                    .get("id"));
                        }
                    }
                    if (!events.isEmpty()) {
                        committer.markProcessed(events.get(events.size() - 1));
                    }
                    committer.markBatchFinished();
                })
                .build()
                .run();
    }
}
