package dev.cannery.kafka.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SinkPlanning;
import java.util.Set;

/** Plans the {@code kafka} sink. */
@AutoService(Factory.class)
public final class KafkaSinkFactory implements SinkFactory<KafkaOptions> {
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
        return "Write a Kafka topic";
    }

    @Override
    public String category() {
        return "Streams";
    }

    @Override
    public void plan(KafkaOptions options, SinkPlanning planning) {
        options.check(planning, Set.of("transactional.id", "key.serializer", "value.serializer"));
        options.checkHeeded(planning, "a sink", Set.of());
        if (planning.input().changes()) {
            planning.requireKey(options.topic(), "a change stream in Kafka");
        }
        planning.target(options.topic(), "topic " + options.topic() + " at " + options.servers());
        planning.runs(KafkaSink.class, options, planning.input());
    }
}
