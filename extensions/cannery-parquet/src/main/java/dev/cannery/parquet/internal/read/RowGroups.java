package dev.cannery.parquet.internal.read;

import dev.cannery.api.file.StoredFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A run of a file's row groups: the first, and the one after the last. */
public record RowGroups(int from, int to) {
    public static final RowGroups ALL = new RowGroups(0, Integer.MAX_VALUE);

    /** Divides a file into runs of about this size. */
    public static List<RowGroups> cut(StoredFile file, long size) {
        int groups = Footer.read(file).groups();
        int step = (int) Math.max(1, size * groups / file.size());
        List<RowGroups> runs = new ArrayList<>();
        for (int from = 0; from < groups; from += step) {
            runs.add(new RowGroups(from, from + step));
        }
        return runs;
    }

    public static RowGroups of(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        return new RowGroups(in.getInt(), in.getInt());
    }

    public byte[] toBytes() {
        return ByteBuffer.allocate(2 * Integer.BYTES).putInt(from).putInt(to).array();
    }
}
