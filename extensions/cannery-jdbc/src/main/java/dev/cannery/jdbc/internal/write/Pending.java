package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.text.Buffer;
import dev.cannery.jdbc.internal.database.BulkLoad;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows that one writer holds until its flush: packed, so that a refused one can be found and reported whole. */
final class Pending {
    /** The cells in which {@link #load} puts a row. */
    final Row row;

    private final RowPacker unpacker;
    private final Fitting fitting;
    private final Buffer packed = new Buffer(1 << 12);
    private final Buffer encoded = new Buffer(1 << 12);
    private int[] packedEnds = new int[64];
    private int[] encodedEnds = new int[64];
    private final BitSet deletes = new BitSet();
    private int size;

    Pending(Row row, RowPacker unpacker, Fitting fitting) {
        this.row = row;
        this.unpacker = unpacker;
        this.fitting = fitting;
    }

    /**
     * Takes a row; an old one is a delete.
     *
     * @param packer the packer of that row's cells
     * @param bulk the bulk load to encode it for, if it may yet be used
     */
    void add(Row from, RowPacker packer, @Nullable BulkLoad bulk) {
        Cell[] fitted = fitting.apply(from);
        if (size + 1 == packedEnds.length) {
            packedEnds = Arrays.copyOf(packedEnds, size * 2);
            encodedEnds = Arrays.copyOf(encodedEnds, size * 2);
        }
        if (from.envelope().kind().isOld()) {
            deletes.set(size);
        } else if (bulk != null) {
            bulk.encode(fitted, encoded);
        }
        packer.pack(packed);
        size++;
        packedEnds[size] = packed.length();
        encodedEnds[size] = encoded.length();
    }

    int size() {
        return size;
    }

    int bytes() {
        return packed.length() + encoded.length();
    }

    boolean isDelete(int index) {
        return deletes.get(index);
    }

    /** Where the run of deletes, or of other rows, that starts here ends. */
    int endOfRun(int from, int limit) {
        int end = deletes.get(from) ? deletes.nextClearBit(from) : deletes.nextSetBit(from);
        return end < 0 ? limit : Math.min(end, limit);
    }

    /** Puts a row into {@link #row}, and gives the cells to send for it. */
    Cell[] load(int index) {
        unpacker.unpack(packed.array(), packedEnds[index]);
        return fitting.apply(row);
    }

    void send(BulkLoad bulk, int from, int to) throws SQLException {
        bulk.send(encoded.array(), encodedEnds[from], encodedEnds[to]);
    }

    void clear() {
        packed.setLength(0);
        encoded.setLength(0);
        deletes.clear();
        size = 0;
    }
}
