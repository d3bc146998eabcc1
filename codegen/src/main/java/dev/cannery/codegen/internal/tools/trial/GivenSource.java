package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.api.run.Output;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Plays records in the place of a source. Unbounded sources are read side by side, so each waits for the one written
 * above it, and a trial's result never depends on chance.
 */
final class GivenSource implements Source<List<GivenRecord>> {
    private final List<GivenRecord> records;
    private final CountDownLatch turn;
    private final CountDownLatch done;

    GivenSource(List<GivenRecord> records, CountDownLatch turn, CountDownLatch done) {
        this.records = records;
        this.turn = turn;
        this.done = done;
    }

    @Override
    public Reader<List<GivenRecord>> reader(SourceOutputs outputs) {
        return new Reader<>() {
            private boolean taken;

            @Override
            public @Nullable List<GivenRecord> next() throws InterruptedException {
                turn.await();
                boolean first = !taken;
                taken = true;
                return first ? records : null;
            }

            @Override
            public void read(List<GivenRecord> part) {
                for (GivenRecord record : part) {
                    if (record instanceof GivenRecord.Sound sound) {
                        Output output = outputs.table(sound.table());
                        output.row().copyFrom(sound.row());
                        output.emit();
                    } else if (record instanceof GivenRecord.Unreadable bad) {
                        outputs.reject(bad.origin(), bad.cause(), bad.text());
                    }
                }
            }

            @Override
            public void close() {
                done.countDown();
            }
        };
    }
}
