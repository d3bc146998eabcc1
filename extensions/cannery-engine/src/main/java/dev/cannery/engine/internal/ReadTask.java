package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.Divisible;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.run.Pump;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one share of a source. The worker's number is the share's. */
public final class ReadTask extends SendingTask {
    private final byte[] share;
    private @Nullable Pump<?> pump;
    private boolean more = true;

    public ReadTask(Job job, int segment, Worker worker, byte[] share, Consumer<Parcel> out) {
        super(job, segment, worker, out);
        this.share = share;
    }

    @Override
    void start() throws Exception {
        Vertex.Read read = (Vertex.Read) head;
        Source<?> source = fragment.make(node, read.source(), fragment.context(node));
        if (source instanceof Divisible divisible) {
            divisible.open(share);
            // The survey has counted what opening counts.
            fragment.takeAccounts();
        } else {
            source.open();
        }
        Clock.append(clock.set(segment.index()), worker.number());
        pump = fragment.pump(read, source);
    }

    /** Reads the next part, whose parcels come to a few megabytes at most; or sends the last, and gives false. */
    public boolean step() {
        attempt(() -> {
            more = requireNonNull(pump).step();
            if (!more) {
                finish();
            }
        });
        return more;
    }
}
