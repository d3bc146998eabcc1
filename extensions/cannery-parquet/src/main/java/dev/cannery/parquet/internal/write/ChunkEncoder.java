package dev.cannery.parquet.internal.write;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Kind;
import dev.cannery.parquet.internal.Compression;
import dev.cannery.parquet.internal.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/** Encodes and compresses one column of a row group, in pages of the first version, which every reader knows. */
final class ChunkEncoder {
    private final StoredColumn column;
    private final Compression codec;
    private final boolean bits;
    private final Buffer page = new Buffer(0);
    private final Buffer packed = new Buffer(0);
    private final List<byte[]> pieces = new ArrayList<>();
    private int size;
    private long uncompressedSize;

    /** A column's bytes, and its metadata, whose offsets count from their start. */
    record Encoded(List<byte[]> pieces, ColumnMetaData metadata) {}

    ChunkEncoder(StoredColumn column, Compression codec) {
        this.column = column;
        this.codec = codec;
        bits = column.type().kind() == Kind.BOOLEAN;
    }

    Encoded encode(List<ColumnBuffer> pages) throws IOException {
        long entries = 0;
        long values = 0;
        for (ColumnBuffer each : pages) {
            entries += each.count();
            values += countValues(each.definitions);
        }
        Bounds bounds = new Bounds(column);
        ValueDictionary dictionary = bits ? null : ValueDictionary.of(pages, column.width(), values);
        if (dictionary != null) {
            bounds.add(dictionary.entries);
            emit(
                    dictionary.entries,
                    new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                            .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN)));
        }
        int firstData = size;
        for (int i = 0; i < pages.size(); i++) {
            ColumnBuffer rows = pages.get(i);
            page.setLength(0);
            addLevels(rows.repetitions, column.repetition());
            addLevels(rows.definitions, column.definition());
            if (dictionary == null) {
                bounds.add(rows.values);
                addPlain(rows.values);
            } else {
                addNumbers(dictionary.pages.get(i), dictionary.size());
            }
            Encoding encoding = dictionary == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
            emit(
                    page,
                    new PageHeader(PageType.DATA_PAGE, 0, 0)
                            .setData_page_header(
                                    new DataPageHeader(rows.count(), encoding, Encoding.RLE, Encoding.RLE)));
        }
        Statistics statistics = new Statistics().setNull_count(entries - values);
        bounds.record(statistics);
        return new Encoded(pieces, metadata(entries, firstData).setStatistics(statistics));
    }

    private ColumnMetaData metadata(long entries, int firstData) {
        List<Encoding> encodings = firstData == 0
                ? List.of(Encoding.PLAIN, Encoding.RLE)
                : List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY);
        ColumnMetaData metadata = new ColumnMetaData(
                column.element().getType(),
                encodings,
                column.path(),
                codec.stored(),
                entries,
                uncompressedSize,
                size,
                firstData);
        return firstData == 0 ? metadata : metadata.setDictionary_page_offset(0);
    }

    private int countValues(Buffer definitions) {
        byte[] levels = definitions.array();
        byte present = (byte) column.definition();
        int count = 0;
        for (int i = 0; i < definitions.length(); i++) {
            count += levels[i] == present ? 1 : 0;
        }
        return count;
    }

    private void addLevels(Buffer levels, int highest) throws IOException {
        if (highest == 0) {
            return;
        }
        try (RunLengthBitPackingHybridEncoder runs = runs(BytesUtils.getWidthFromMaxInt(highest))) {
            byte[] bytes = levels.array();
            for (int i = 0; i < levels.length(); i++) {
                runs.writeInt(bytes[i] & 0xFF);
            }
            byte[] encoded = finish(runs);
            LittleEndian.addInt(encoded.length, page);
            page.append(encoded);
        }
    }

    private void addNumbers(int[] numbers, int entries) throws IOException {
        int width = BytesUtils.getWidthFromMaxInt(Math.max(1, entries - 1));
        try (RunLengthBitPackingHybridEncoder runs = runs(width)) {
            for (int number : numbers) {
                runs.writeInt(number);
            }
            page.append(width);
            page.append(finish(runs));
        }
    }

    private static RunLengthBitPackingHybridEncoder runs(int width) {
        return new RunLengthBitPackingHybridEncoder(width, 1 << 10, 1 << 20, HeapByteBufferAllocator.getInstance());
    }

    private static byte[] finish(RunLengthBitPackingHybridEncoder runs) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        runs.toBytes().writeAllTo(bytes);
        return bytes.toByteArray();
    }

    private void addPlain(Buffer values) {
        if (!bits) {
            page.append(values.array(), 0, values.length());
            return;
        }
        byte[] flags = new byte[(values.length() + 7) / Byte.SIZE];
        for (int i = 0; i < values.length(); i++) {
            flags[i / Byte.SIZE] |= (byte) (values.array()[i] << (i % Byte.SIZE));
        }
        page.append(flags);
    }

    private void emit(Buffer body, PageHeader header) throws IOException {
        codec.compress(body, packed);
        CRC32 crc = new CRC32();
        crc.update(packed.array(), 0, packed.length());
        header.setUncompressed_page_size(body.length())
                .setCompressed_page_size(packed.length())
                .setCrc((int) crc.getValue());
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        Util.writePageHeader(header, head);
        byte[] piece = Arrays.copyOf(head.toByteArray(), head.size() + packed.length());
        System.arraycopy(packed.array(), 0, piece, head.size(), packed.length());
        pieces.add(piece);
        size += piece.length;
        uncompressedSize += head.size() + (long) body.length();
    }
}
