package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Schema;
import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the end of a file says of it: its schema and its row groups. */
public final class Footer {
    static final String MAGIC = "PAR1";

    /** The footer's length, and the magic word. */
    private static final int TAIL = 8;

    final String path;
    final StoredFile file;
    private final List<RowGroup> groups = new ArrayList<>();
    private final Map<String, String> properties = new HashMap<>();
    final FieldShape.Struct root;

    /** How many rows come before each row group. */
    private final long[] rowsBefore;

    /** The numbers are those of the fields in Parquet's Thrift definition. */
    private Footer(StoredFile file, ThriftStruct metadata) {
        this.path = file.path();
        this.file = file;
        List<SchemaElement> schema = new ArrayList<>();
        for (ThriftStruct element : metadata.structs(2)) {
            schema.add(new SchemaElement(element));
        }
        root = FieldShapes.of(schema);
        for (ThriftStruct group : metadata.structs(4)) {
            groups.add(RowGroup.of(group));
        }
        for (ThriftStruct entry : metadata.has(5) ? metadata.structs(5) : List.<ThriftStruct>of()) {
            properties.put(entry.text(1), entry.has(2) ? entry.text(2) : "");
        }
        rowsBefore = new long[groups() + 1];
        for (int i = 0; i < groups(); i++) {
            if (group(i).rows() < 0) {
                throw new IllegalStateException("a row group's count of rows is negative");
            }
            rowsBefore[i + 1] = rowsBefore[i] + group(i).rows();
        }
        if (rowsBefore[groups()] < metadata.number(3)) {
            throw new IllegalStateException("its row groups hold fewer rows than it states");
        }
    }

    public static Footer read(StoredFile file) {
        try (SeekableByteChannel channel = file.openSeekable()) {
            byte[] text = footerOf(channel);
            Footer footer = decode(file, text);
            JoinedFiles.refuse(channel, footer.groups, channel.size() - TAIL - text.length);
            return footer;
        } catch (UncheckedIOException e) {
            throw Damage.of(file.path(), "its footer", e);
        } catch (IOException e) {
            throw Damage.unreadable(file.path(), e);
        }
    }

    private static Footer decode(StoredFile file, byte[] footer) {
        try {
            return new Footer(file, ThriftStruct.read(ByteBuffer.wrap(footer)));
        } catch (RuntimeException e) {
            throw Damage.of(file.path(), "its footer", e);
        }
    }

    private static byte[] footerOf(SeekableByteChannel channel) throws IOException {
        long size = channel.size();
        if (size == 0) {
            throw new IOException("it is empty, and even a Parquet file without rows has a footer");
        }
        byte[] tail = range(channel, Math.max(0, size - TAIL), TAIL);
        String ending = new String(tail, StandardCharsets.ISO_8859_1);
        if (ending.endsWith("PARE")) {
            throw new IOException("it is encrypted");
        } else if (tail.length < TAIL || !ending.endsWith(MAGIC)) {
            String start = new String(range(channel, 0, MAGIC.length()), StandardCharsets.ISO_8859_1);
            throw new IOException(
                    start.equals(MAGIC)
                            ? "it is truncated: it starts as a Parquet file, but has no footer"
                            : "it is not a Parquet file");
        }
        int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length <= 0 || length > size - TAIL - MAGIC.length()) {
            throw new IOException("it is corrupt: its footer cannot have the length that it states");
        }
        return range(channel, size - TAIL - length, length);
    }

    static byte[] range(SeekableByteChannel channel, long start, int length) throws IOException {
        byte[] bytes = new byte[length];
        return Arrays.copyOf(bytes, new RangeInput(channel, start, length).readNBytes(bytes, 0, length));
    }

    /** The columns, each with the type that holds its values as they are. */
    public Schema schema() {
        try {
            return Schema.of(root.type().fields());
        } catch (IllegalArgumentException e) {
            throw new RunException(path + ": " + e.getMessage(), e);
        }
    }

    int groups() {
        return groups.size();
    }

    RowGroup group(int number) {
        return groups.get(number);
    }

    long rowsBefore(int number) {
        return rowsBefore[number];
    }

    /** Whether Spark wrote it in the Julian calendar, as version 2 does always and later ones on request. */
    boolean hasLegacyCalendar(boolean int96) {
        String flag = int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime";
        String spark = properties.getOrDefault("org.apache.spark.version", "");
        return properties.containsKey(flag) || spark.startsWith("2.") || (int96 && spark.startsWith("3.0."));
    }
}
