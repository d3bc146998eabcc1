package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import java.util.function.Supplier;

/** The size of the chunks in which a run reads its text files, and so of the batches that its sinks get. */
public final class ChunkSize implements AutoCloseable {
    /** The largest that CSV's quick path takes. */
    private static final int LARGE = 1 << 20;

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
    public void enlarge() {
        bytes = LARGE;
    }

    int bytes() {
        return bytes;
    }

    @Override
    public void close() {}
}
