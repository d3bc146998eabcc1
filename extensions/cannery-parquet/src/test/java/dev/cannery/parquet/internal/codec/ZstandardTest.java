package dev.cannery.parquet.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Buffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ZstandardTest {
    @Test
    void eachLibraryReadsWhatEitherWrites() throws IOException {
        assertThat(Zstandard.FASTEST).isEqualTo(Zstandard.NATIVE);
        Buffer page = new Buffer(0);
        new Random(1).ints(100_000, 0, 5000).forEach(number -> page.append(number + ","));
        for (Zstandard writer : Zstandard.values()) {
            Buffer packed = new Buffer(0);
            writer.compress(page, packed);
            for (Zstandard reader : Zstandard.values()) {
                byte[] whole = new byte[page.length()];
                assertThat(reader.decompress(packed.array(), 0, packed.length(), whole, whole.length))
                        .isEqualTo(whole.length);
                assertThat(whole).isEqualTo(Arrays.copyOf(page.array(), page.length()));
                try (InputStream in = reader.open(new ByteArrayInputStream(packed.array(), 0, packed.length()))) {
                    assertThat(in).hasBinaryContent(whole);
                }
            }
        }
    }
}
