package dev.cannery.parquet.internal.read;

import dev.cannery.parquet.internal.Codec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column of a row group, fetched as they are needed, so that a row group may be of any size. */
final class Pages implements PageReader {
    private final ColumnMetaData chunk;
    private final Codec codec;
    private final InputStream in;

    /** A header that was read in search of a dictionary. */
    private @Nullable PageHeader ahead;

    Pages(SeekableByteChannel channel, ColumnMetaData chunk, int readAhead) throws IOException {
        this.chunk = chunk;
        codec = Codec.of(chunk.getCodec());
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        long start = dictionary > 0 && dictionary < data ? dictionary : data;
        long length = chunk.getTotal_compressed_size();
        if (start < 0 || length <= 0 || length > channel.size() - start) {
            throw new IllegalStateException("it lies outside the file");
        }
        in = new BufferedInputStream(new RangeInput(channel, start, length), (int) Math.min(length, readAhead));
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                ahead = header;
                return null;
            }
            DictionaryPageHeader page = header.getDictionary_page_header();
            ByteBuffer bytes = codec.decompress(body(header), 0, header.getUncompressed_page_size());
            if (page.getNum_values() > 8L * bytes.remaining()) {
                throw new IllegalStateException("a dictionary is too small for its values");
            }
            return new DictionaryPage(BytesInput.from(bytes), page.getNum_values(), encoding(page.getEncoding()));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            while (true) {
                PageHeader header = ahead == null ? Util.readPageHeader(in) : ahead;
                ahead = null;
                byte[] body = body(header);
                if (header.getType() == PageType.DATA_PAGE
                        && header.getData_page_header().getNum_values() > 0) {
                    return firstVersion(header, body);
                } else if (header.getType() == PageType.DATA_PAGE_V2
                        && header.getData_page_header_v2().getNum_values() > 0) {
                    return secondVersion(header, body);
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static IllegalStateException unreadable(IOException cause) {
        return new IllegalStateException("a page is unreadable", cause);
    }

    private byte[] body(PageHeader header) throws IOException {
        int size = header.getCompressed_page_size();
        if (size < 0 || size > chunk.getTotal_compressed_size()) {
            throw new IllegalStateException("a page cannot have the size that it states");
        }
        byte[] body = new byte[size];
        if (in.readNBytes(body, 0, size) < size) {
            throw new IllegalStateException("a page is cut short");
        }
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body);
            if ((int) crc.getValue() != header.getCrc()) {
                throw new IllegalStateException("a page's checksum does not match");
            }
        }
        return body;
    }

    private DataPage firstVersion(PageHeader header, byte[] body) throws IOException {
        DataPageHeader page = header.getData_page_header();
        int size = header.getUncompressed_page_size();
        return new DataPageV1(
                BytesInput.from(codec.decompress(body, 0, size)),
                page.getNum_values(),
                size,
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** Here the levels stand uncompressed before the values. */
    private DataPage secondVersion(PageHeader header, byte[] body) throws IOException {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        ByteBuffer values = (page.isIs_compressed() ? codec : Codec.NONE)
                .decompress(body, levels, header.getUncompressed_page_size() - levels);
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                BytesInput.from(values),
                null);
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
