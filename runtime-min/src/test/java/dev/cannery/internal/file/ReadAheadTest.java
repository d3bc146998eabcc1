package dev.cannery.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.file.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReadAheadTest {
    private static final int SIZE = 50_000_001;

    private final ExecutorService transfers = Executors.newFixedThreadPool(4);
    private final AtomicLong fetched = new AtomicLong();
    private final AtomicLong requests = new AtomicLong();

    @AfterEach
    void stop() {
        transfers.shutdownNow();
    }

    @Test
    void givesTheRightBytesAfterAnyJump() throws IOException {
        Random random = new Random(1);
        try (SeekableByteChannel channel = channel(this::fill)) {
            for (int i = 0; i < 400; i++) {
                long jump = random.nextInt(8) == 0 ? SIZE : random.nextInt(3) * 50_000;
                long start = Math.floorMod(channel.position() + random.nextLong(-jump, jump + 1), SIZE);
                ByteBuffer read = ByteBuffer.allocate(random.nextInt(i % 100 == 0 ? 9_000_000 : 90_000));
                int count = channel.position(start).read(read);
                assertThat(count).isEqualTo(Math.min(read.capacity(), SIZE - start));
                byte[] expected = new byte[read.capacity()];
                fill(start, expected, count);
                assertThat(Arrays.mismatch(read.array(), expected)).isEqualTo(-1);
            }
            assertThat(channel.position(SIZE).read(ByteBuffer.allocate(1))).isEqualTo(-1);
        }
    }

    @Test
    void aJumpFetchesLittleAndAScanMakesFewRequestsWithinItsWindow() throws IOException {
        try (SeekableByteChannel channel = channel(this::fill)) {
            channel.position(1000).read(ByteBuffer.allocate(8));
            assertThat(fetched).hasValue(ReadAhead.SHORTEST_RANGE);
            ByteBuffer step = ByteBuffer.allocate(8192);
            while (channel.read(step.clear()) > 0) {
                assertThat(fetched.get() - channel.position()).isLessThan(ReadAhead.WINDOW + ReadAhead.LONGEST_RANGE);
            }
            assertThat(fetched).hasValue(SIZE - 1000);
            assertThat(requests).hasValueLessThan(30);
        }
    }

    @Test
    void fetchesRangesAtOnceAndThrowsTheirFaults() throws IOException {
        Phaser both = new Phaser(2);
        try (SeekableByteChannel channel = channel((position, into, count) -> {
            both.arriveAndAwaitAdvance();
            throw new IOException("lost at " + position);
        })) {
            assertThatThrownBy(() -> channel.read(ByteBuffer.allocate(2 * ReadAhead.LONGEST_RANGE)))
                    .hasMessage("lost at 0");
        }
    }

    private SeekableByteChannel channel(Store.Ranges ranges) {
        return new ReadAhead(ranges, SIZE, transfers, ReadAhead.SHORTEST_RANGE);
    }

    private void fill(long position, byte[] into, int count) {
        fetched.addAndGet(count);
        requests.incrementAndGet();
        for (int i = 0; i < count; i++) {
            into[i] = (byte) (((position + i) * 0x9E3779B97F4A7C15L) >>> 56);
        }
    }
}
