package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.Compression;
import dev.cannery.parquet.internal.LittleEndian;
import dev.cannery.parquet.internal.codec.PageCompressor;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/**
 * Compresses pages and puts their headers before them, on one thread. A header is a few numbers in Thrift's compact
 * protocol, written here because Thrift's own writer is more for the JIT to compile than all of the encoding.
 */
final class PageWriter {
    private static final int INT_FIELD = 5;
    private static final int STRUCT_FIELD = 12;
    private static final int STOP = 0;

    /** The numbers of {@code PageHeader}'s fields. */
    private static final int CRC = 4;

    private static final int DATA_PAGE_HEADER = 5;
    private static final int DICTIONARY_PAGE_HEADER = 7;

    private final PageCompressor compressor;
    private final Buffer body = new Buffer(0);
    private final Buffer header = new Buffer(64);
    private final CRC32 crc = new CRC32();

    PageWriter(Compression codec) {
        compressor = new PageCompressor(codec);
    }

    /** An empty buffer for the next page's bytes. */
    Buffer begin() {
        body.setLength(0);
        return body;
    }

    /** Writes the page that was begun, and gives the size that it would have with its header if it were not compressed. */
    int write(PageType type, int entries, Encoding encoding, Blocks out) throws IOException {
        Buffer packed = compressor.compress(body);
        crc.reset();
        crc.update(packed.array(), 0, packed.length());
        boolean data = type == PageType.DATA_PAGE;
        header.setLength(0);
        nextField(type.getValue());
        nextField(body.length());
        nextField(packed.length());
        nextField((int) crc.getValue());
        header.append((((data ? DATA_PAGE_HEADER : DICTIONARY_PAGE_HEADER) - CRC) << 4) | STRUCT_FIELD);
        nextField(entries);
        nextField(encoding.getValue());
        if (data) {
            nextField(Encoding.RLE.getValue()); // Of the definition levels,
            nextField(Encoding.RLE.getValue()); // and of the repetition levels.
        }
        header.append(STOP);
        header.append(STOP);
        out.append(header);
        out.append(packed);
        return header.length() + body.length();
    }

    /** A field whose number is one more than the last one's, and its value in zigzag form. */
    private void nextField(int value) {
        header.append((1 << 4) | INT_FIELD);
        LittleEndian.addVarint(Integer.toUnsignedLong((value << 1) ^ (value >> 31)), header);
    }
}
