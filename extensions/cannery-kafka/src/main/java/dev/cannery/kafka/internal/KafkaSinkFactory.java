package dev.cannery.kafka.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.SinkFactory;
import dev.cannery.api.plan.SinkPlanning;
import dev.cannery.internal.factory.FactoryFacts;
import java.util.Set;

/** Plans the {@code kafka} sink. */
@AutoService(Factory.class)
public final class KafkaSinkFactory extends FactoryFacts<KafkaOptions> implements SinkFactory<KafkaOptions> {
    public KafkaSinkFactory() {
        super("kafka", KafkaOptions.class, "Write a Kafka topic", "Streams");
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
