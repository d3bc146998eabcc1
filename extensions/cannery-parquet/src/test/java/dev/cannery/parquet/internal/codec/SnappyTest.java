package dev.cannery.parquet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.LittleEndian;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Our Snappy against aircompressor's, each way round. */
class SnappyTest {
    /** Noise, and repetitions of every length and distance, also those that overlap themselves. */
    private static byte[] sample(Random random) {
        byte[] bytes = new byte[random.nextInt(1 << random.nextInt(20))];
        int longest = 2 << random.nextInt(12);
        for (int at = 0; at < bytes.length; ) {
            int end = Math.min(bytes.length, at + 1 + random.nextInt(longest));
            int distance = random.nextInt(3) == 0 ? 0 : random.nextInt(Math.min(at, 1 << random.nextInt(18)) + 1);
            for (; at < end; at++) {
                bytes[at] = distance == 0 ? (byte) random.nextInt() : bytes[at - distance];
            }
        }
        return bytes;
    }

    private static byte[] unpack(byte[] packed, int size, Random random) throws IOException {
        SnappyInput in = new SnappyInput(() -> new ByteArrayInputStream(packed));
        in.open(size);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        byte[] piece = new byte[1 + random.nextInt(1 << random.nextInt(18))];
        for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
            out.write(piece, 0, count);
        }
        return out.toByteArray();
    }

    private static byte[] packedByLibrary(byte[] bytes) {
        SnappyCompressor compressor = new SnappyCompressor();
        byte[] packed = new byte[compressor.maxCompressedLength(bytes.length)];
        return Arrays.copyOf(packed, compressor.compress(bytes, 0, bytes.length, packed, 0, packed.length));
    }

    @Test
    void eachUnpacksWhatTheOtherPacks() throws IOException {
        SnappyEncoder encoder = new SnappyEncoder();
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed * 7919L);
            byte[] bytes = sample(random);
            Buffer page = new Buffer(0);
            page.append(bytes);
            Buffer packed = new Buffer(0);
            encoder.compress(page, packed);
            byte[] theirs = new byte[bytes.length];
            new SnappyDecompressor().decompress(packed.array(), 0, packed.length(), theirs, 0, theirs.length);
            assertThat(Arrays.mismatch(theirs, bytes)).as("seed %d", seed).isNegative();
            for (byte[] each : List.of(packed.take(), packedByLibrary(bytes))) {
                assertThat(Arrays.mismatch(unpack(each, bytes.length, random), bytes))
                        .as("seed %d", seed)
                        .isNegative();
            }
        }
    }

    @Test
    void aCopyMayReachBackToThePagesStart() throws IOException {
        Random random = new Random(1);
        int noise = 500_000;
        byte[] bytes = new byte[noise + 10];
        random.nextBytes(bytes);
        System.arraycopy(bytes, 0, bytes, noise, 10);
        Buffer packed = new Buffer(0);
        LittleEndian.addVarint(bytes.length, packed);
        packed.append(63 << 2);
        LittleEndian.addInt(noise - 1, packed);
        packed.append(bytes, 0, noise);
        packed.append((9 << 2) | 3);
        LittleEndian.addInt(noise, packed);
        byte[] theirs = new byte[bytes.length];
        new SnappyDecompressor().decompress(packed.array(), 0, packed.length(), theirs, 0, theirs.length);
        assertThat(theirs).isEqualTo(bytes).isEqualTo(unpack(packed.take(), bytes.length, random));
    }

    @Test
    void damageIsRefusedOrReadAsTheLibraryReadsIt() throws IOException {
        int refused = 0;
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed * 7919L);
            byte[] bytes = sample(random);
            byte[] packed = packedByLibrary(bytes);
            assertThatThrownBy(() -> unpack(Arrays.copyOf(packed, packed.length - 1), bytes.length, random))
                    .hasMessage("a page does not unpack to its stated size");
            packed[random.nextInt(packed.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                byte[] ours = unpack(packed, bytes.length, random);
                new SnappyDecompressor().decompress(packed, 0, packed.length, bytes, 0, bytes.length);
                assertThat(Arrays.mismatch(ours, bytes)).as("seed %d", seed).isNegative();
            } catch (IllegalStateException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
