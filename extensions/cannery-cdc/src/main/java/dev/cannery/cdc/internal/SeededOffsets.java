package dev.cannery.cdc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;
import org.jspecify.annotations.Nullable;

/** Tells the engine where to start. It stores nothing, since the run saves positions together with its state. */
public final class SeededOffsets extends MemoryOffsetBackingStore {
    /** The setting with the offset, as JSON. */
    static final String SEED = "offset.storage.seed";

    private @Nullable String seed;

    @Override
    public void configure(WorkerConfig config) {
        seed = (String) config.originals().get(SEED);
    }

    /** A connector has one partition, so whatever key it asks for is the seed's. */
    @Override
    public Future<Map<ByteBuffer, ByteBuffer>> get(Collection<ByteBuffer> keys) {
        if (seed != null) {
            for (ByteBuffer key : keys) {
                data.put(key, ByteBuffer.wrap(seed.getBytes(UTF_8)));
            }
            seed = null;
        }
        return super.get(keys);
    }

    @Override
    public Set<Map<String, Object>> connectorPartitions(String connector) {
        return Set.of();
    }
}
