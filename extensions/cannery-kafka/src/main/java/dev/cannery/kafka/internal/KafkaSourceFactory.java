package dev.cannery.kafka.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.plan.TextOptions;
import java.util.Set;

/** Plans the {@code kafka} source. */
@AutoService(Factory.class)
public final class KafkaSourceFactory implements SourceFactory<KafkaOptions> {
    @Override
    public String key() {
        return "kafka";
    }

    @Override
    public Class<KafkaOptions> options() {
        return KafkaOptions.class;
    }

    @Override
    public String title() {
        return "Read a Kafka topic";
    }

    @Override
    public String category() {
        return "Streams";
    }

    @Override
    public void plan(KafkaOptions options, SourcePlanning planning) {
        options.check(planning, Set.of("enable.auto.commit", "key.deserializer", "value.deserializer"));
        options.checkHeeded(
                planning,
                "this format",
                switch (options.format()) {
                    case JSON -> Set.of("formats");
                    case CANAL_JSON, MAXWELL_JSON -> Set.of("formats", "from_table");
                    case DEBEZIUM_JSON -> Set.of("formats", "from_table", "whole_old_rows");
                });
        if (planning.declared().isEmpty()) {
            planning.error(options, "a kafka source needs a schema", "add schema: {fields: {id: int, name: string}}");
            return;
        }
        Table table = planning.declared()
                .get()
                .withBounded(false)
                .withChanges(options.format() != KafkaOptions.Encoding.JSON);
        planning.check(TextOptions.ofFormats(options.formats()), table.schema());
        planning.table(table);
        planning.runs(KafkaSource.class, options, table, planning.statedTableName());
    }
}
