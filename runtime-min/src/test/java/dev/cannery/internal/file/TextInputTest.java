package dev.cannery.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.TextCell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextInputTest {
    private static final String TEXT = "id,name\n1,José 李 😀\n".repeat(3000);

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
        byte[] bytes = ("\uFEFF" + TEXT).getBytes(encoding);
        assertThat(read(bytes, null)).isEqualTo(TEXT);
        assertThat(read(gzip(bytes), Charset.forName(encoding))).isEqualTo(TEXT);
        assertThat(read(bytes, Charset.forName(encoding.replaceAll("[LB]E", ""))))
                .isEqualTo(TEXT);
        assertThatThrownBy(() -> read(bytes, StandardCharsets.ISO_8859_1))
                .hasMessageContainingAll(encoding, "'encoding'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void withoutAMarkNothingIsGuessed(String encoding) throws IOException {
        byte[] bytes = TEXT.getBytes(encoding);
        assertThatThrownBy(() -> read(bytes, null)).hasMessageContaining("'encoding'");
        assertThat(read(bytes, Charset.forName(encoding))).isEqualTo(TEXT);
    }

    @Test
    void aZipIsNotBlamedOnItsEncoding() {
        assertThatThrownBy(() -> read(new byte[] {'P', 'K', 3, 4, 20, 0}, null)).hasMessageContaining("zip");
    }

    @Test
    void aDeclaredEncodingIsHeeded() throws IOException {
        assertThat(read(TEXT.getBytes("GB18030"), Charset.forName("GB18030"))).isEqualTo(TEXT);
    }

    @Test
    void gzipCutAnywhereButBetweenMembersIsAFault() throws IOException {
        byte[] first = gzip("one,two\n".getBytes(UTF_8));
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.write(first);
        both.write(gzip("three\n".getBytes(UTF_8)));
        assertThat(read(Arrays.copyOf(both.toByteArray(), both.size() + 100), null))
                .isEqualTo("one,two\nthree\n");
        for (int length = 2; length < both.size(); length++) {
            byte[] cut = Arrays.copyOf(both.toByteArray(), length);
            if (length != first.length) {
                assertThatThrownBy(() -> read(cut, null)).isInstanceOf(EOFException.class);
            }
        }
    }

    /** The reason for a reader of gzip of our own. */
    @Test
    void theJdksGzipDropsAMemberWithADamagedHeaderWithoutAWord() throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.write(gzip("one\n".getBytes(UTF_8)));
        byte[] second = gzip("two\n".getBytes(UTF_8));
        second[1]++;
        both.write(second);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(both.toByteArray())))
                .hasContent("one\n");
        assertThatThrownBy(() -> read(both.toByteArray(), null)).hasMessageContaining("is not gzip");
    }

    @Test
    void gzipWithAWrongChecksumOrATailIsAFault() throws IOException {
        byte[] packed = gzip(TEXT.getBytes(UTF_8));
        byte[] tailed = Arrays.copyOf(packed, packed.length + 20);
        tailed[packed.length] = 'x';
        assertThatThrownBy(() -> read(tailed, null)).isInstanceOf(ZipException.class);
        packed[packed.length - 6]++;
        assertThatThrownBy(() -> read(packed, null)).hasMessageContaining("checksum");
    }

    @Test
    void utf8IsJudgedAsTheJdkJudgesIt() {
        int[] edges = {
            0x41, 0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4,
            0xF5, 0xFF
        };
        Random random = new Random(1);
        for (int round = 0; round < 200_000; round++) {
            byte[] bytes = new byte[35];
            int start = random.nextInt(30);
            for (int i = 0; i < 5; i++) {
                bytes[start + i] = (byte) edges[random.nextInt(edges.length)];
            }
            int end = start + random.nextInt(6);
            ByteBuffer input = ByteBuffer.wrap(bytes, 0, end);
            boolean faulty = UTF_8.newDecoder()
                    .decode(input, CharBuffer.allocate(64), true)
                    .isError();
            assertThat(TextCell.indexOfMalformed(bytes, 0, end)).isEqualTo(faulty ? input.position() : -1);
        }
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static String read(byte[] bytes, Charset asked) throws IOException {
        try (TextInput input = new TextInput(new MemoryFile(bytes), asked)) {
            byte[] text = new byte[1 << 17];
            return new String(text, 0, input.read(text, 0, text.length), UTF_8);
        }
    }
}
