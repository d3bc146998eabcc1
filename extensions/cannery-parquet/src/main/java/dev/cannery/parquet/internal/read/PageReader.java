package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Buffer;
import dev.cannery.parquet.internal.Compression;
import dev.cannery.parquet.internal.LittleEndian;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** The pages of one column of a row group, fetched as they are needed, so that a row group may be of any size. */
final class PageReader {
    private final ColumnMetaData chunk;
    private final Compression codec;
    private final InputStream in;
    private final Buffer packed;

    /** Takes a buffer for compressed bytes, which the columns of one thread may share. */
    PageReader(SeekableByteChannel channel, ColumnChunk column, int readAhead, Buffer packed) throws IOException {
        if (column.isSetCrypto_metadata()) {
            throw new IOException("a declared column is encrypted");
        } else if (column.isSetFile_path() && !column.getFile_path().isEmpty()) {
            throw new IOException("it is a summary, whose rows are in other files");
        }
        this.packed = packed;
        chunk = column.getMeta_data();
        codec = Compression.of(chunk.getCodec());
        long start = start(chunk);
        long length = chunk.getTotal_compressed_size();
        if (start < 0 || length <= 0 || length > channel.size() - start) {
            throw new IllegalStateException("it lies outside the file");
        }
        in = new BufferedInputStream(new RangeInput(channel, start, length), (int) Math.min(length, readAhead));
    }

    /** Where in the file a column's first page lies. */
    static long start(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        return dictionary > 0 && dictionary < data ? dictionary : data;
    }

    /** The number of entries in all the pages, null or not. */
    long entries() {
        return chunk.getNum_values();
    }

    /** The next page's header, after which {@link #body} must be called. */
    PageHeader header() throws IOException {
        return Util.readPageHeader(in);
    }

    /** Replaces what a buffer holds by the page's uncompressed bytes, with room for padding after them. */
    void body(PageHeader header, Buffer page) throws IOException {
        int count = header.getCompressed_page_size();
        int size = header.getUncompressed_page_size();
        if (count < 0 || size < 0 || count > chunk.getTotal_compressed_size()) {
            throw new IllegalStateException("a page cannot have the size that it states");
        }
        byte[] stored = packed.reserve(count);
        if (in.readNBytes(stored, 0, count) < count) {
            throw new IllegalStateException("a page is cut short");
        }
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(stored, 0, count);
            if ((int) crc.getValue() != header.getCrc()) {
                throw new IllegalStateException("a page's checksum does not match");
            }
        }
        int levels = 0;
        boolean compressed = true;
        if (header.getType() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 second = header.getData_page_header_v2();
            levels = second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
            compressed = second.isIs_compressed();
        }
        page.setLength(0);
        page.reserve(size + LittleEndian.PADDING);
        page.append(stored, 0, levels);
        (compressed ? codec : Compression.NONE).decompress(stored, levels, count - levels, page, size - levels);
    }
}
