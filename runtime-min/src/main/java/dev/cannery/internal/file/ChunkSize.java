package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import java.util.function.Supplier;

/** The size of the chunks in which a run reads its text files, and so of the batches that its sinks get. */
public final class ChunkSize implements AutoCloseable {
    /** The largest that CSV's quick path takes. */
    private static final int LARGE = 1 << 20;

    /** A thread holds a chunk several times over, indexed, packed and encoded; and half the heap is left to others. */
    private static final int HEAP_PER_BYTE = 16;

    private volatile int bytes = Chunk.USUAL_SIZE;

    private ChunkSize() {}

    public static ChunkSize of(RunContext context) {
        return context.shared(ChunkSize.class, "", new Supplier<>() {
            @Override
            public ChunkSize get() {
                return new ChunkSize();
            }
        });
    }

    /** For the constructor of a sink that pays for each batch, as one with a server does. */
    public void enlarge(int threads) {
        long affordable = Runtime.getRuntime().maxMemory() / threads / HEAP_PER_BYTE;
        bytes = (int) Math.max(Chunk.USUAL_SIZE, Math.min(LARGE, affordable));
    }

    public int bytes() {
        return bytes;
    }

    @Override
    public void close() {}
}
