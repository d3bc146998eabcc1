package dev.cannery.flink.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.engine.internal.Job;
import dev.cannery.engine.internal.Parcel;
import dev.cannery.engine.internal.ReadTask;
import dev.cannery.engine.internal.Survey;
import dev.cannery.engine.internal.Worker;
import dev.cannery.internal.cli.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShipmentTest {
    @Test
    void carriesTheKindOfItsRowAsFlinks(@TempDir Path folder) throws Exception {
        Path changes = Files.writeString(folder.resolve("in.jsonl"), """
                {"op":"c","after":{"id":1}}
                {"op":"u","before":{"id":1},"after":{"id":2}}
                {"op":"d","before":{"id":2}}
                """);
        Launcher launcher = BuiltPipeline.of(folder, """
                sources:
                  - {name: in, file: {path: '%s', format: debezium_json}, schema: {fields: {id: int}, primary_key: [id]}}
                sinks: [{name: out, file: {path: out.jsonl, format: debezium_json}}]
                """.formatted(changes)).launcher();
        Job job = new Job(launcher, launcher.pipeline(0), Map.of());
        List<Parcel> parcels = new ArrayList<>();
        try (Survey survey = new Survey(job)) {
            byte[] share = survey.shares(job.layout().segments().get(0), 1).get(0);
            try (ReadTask task = new ReadTask(job, 0, new Worker(0, 1 << 20), share, parcels::add)) {
                task.open();
                task.step();
            }
        }

        List<String> kinds = new ArrayList<>();
        for (Parcel parcel : parcels) {
            DataOutputSerializer wire = new DataOutputSerializer(16);
            new ShipmentSerializer().serialize(Shipment.of(parcel), wire);
            Shipment arrived = new ShipmentSerializer().deserialize(new DataInputDeserializer(wire.getCopyOfBuffer()));
            assertThat(arrived.parcel().bytes()).isEqualTo(parcel.bytes());
            kinds.add(arrived.kind().shortString());
        }
        assertThat(kinds).containsExactly("+I", "-U", "+U", "-D");
    }
}
