package dev.cannery.parquet.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class ThriftStructTest {
    /** Field 1 is a map of one text to an int, 2 a UUID, 3 a list of one int, and 4 the int 21. */
    @Test
    void fieldsThatAWriterHasAddedAreSkipped() {
        byte[] bytes = HexFormat.of().parseHex("1b0185016b02" + "1d" + "00".repeat(16) + "191502" + "152a" + "00");

        ThriftStruct struct = ThriftStruct.read(ByteBuffer.wrap(bytes));

        assertThat(struct.numberOrZero(3)).isZero();
        assertThat(struct.number(4)).isEqualTo(21);
    }
}
