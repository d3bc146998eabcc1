package dev.cannery.state.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.text.Buffer;
import java.util.Arrays;
import java.util.List;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/**
 * One table of a nest, as it stands now. Rows are filed under their <em>match</em>, the packed columns of {@code by},
 * and then under their key, so that all rows of a match lie together in key order.
 */
final class Side {
    /** The first byte of a match says whether it has a null in it, and so matches nothing. */
    private static final int UNMATCHABLE = 0;

    private static final int MATCHABLE = 1;

    final Row row;
    private final RowPacker packer;
    private final KeyPacker key;
    private final KeyPacker by;
    private final MVMap<byte[], byte[]> rows;
    private final MVMap<byte[], byte[]> matches;
    private final Buffer buffer = new Buffer(256);

    /** Takes stored rows, as their packed key and packed row. */
    interface Visitor {
        void visit(byte[] key, byte[] row);
    }

    Side(Store store, String name, Row row, List<String> key, List<String> by) {
        this.row = row;
        this.packer = new RowPacker(row);
        this.key = new KeyPacker(row, key);
        this.by = new KeyPacker(row, by);
        this.rows = store.map("rows of " + name);
        this.matches = store.map("matches of " + name);
    }

    /** The key of the row in the cells. */
    byte[] key() {
        key.pack(buffer);
        return take();
    }

    /** The match of the row in the cells. */
    byte[] match() {
        buffer.append(by.hasNull() ? UNMATCHABLE : MATCHABLE);
        by.pack(buffer);
        return take();
    }

    /** The row in the cells. */
    byte[] packed() {
        packer.pack(buffer);
        return take();
    }

    private byte[] take() {
        byte[] bytes = Arrays.copyOf(buffer.array(), buffer.length());
        buffer.setLength(0);
        return bytes;
    }

    /** Puts a stored row into the cells. */
    void load(byte[] packed) {
        packer.unpack(packed, 0);
    }

    /** The match of the stored row with this key, if there is one. */
    byte @Nullable [] matchOf(byte[] rowKey) {
        return matches.get(rowKey);
    }

    byte[] get(byte[] match, byte[] rowKey) {
        return requireNonNull(rows.get(join(match, rowKey)));
    }

    void put(byte[] match, byte[] rowKey, byte[] packed) {
        matches.put(rowKey, match);
        rows.put(join(match, rowKey), packed);
    }

    void remove(byte[] rowKey) {
        byte[] match = matches.remove(rowKey);
        if (match != null) {
            rows.remove(join(match, rowKey));
        }
    }

    /** Visits the rows that meet a match, in key order. */
    void forEachOf(byte[] match, Visitor visitor) {
        for (Cursor<byte[], byte[]> cursor = rows.cursor(match); cursor.hasNext() && meets(cursor.next(), match); ) {
            byte[] filed = cursor.getKey();
            visitor.visit(Arrays.copyOfRange(filed, match.length, filed.length), cursor.getValue());
        }
    }

    /** Visits the rows that meet no row of the other side, in key order. */
    void forEachWithout(Side other, Visitor visitor) {
        for (Cursor<byte[], byte[]> cursor = matches.cursor(null); cursor.hasNext(); ) {
            byte[] rowKey = cursor.next();
            byte[] match = cursor.getValue();
            byte[] nearest = other.rows.ceilingKey(match);
            if (nearest == null || !meets(nearest, match)) {
                visitor.visit(rowKey, get(match, rowKey));
            }
        }
    }

    private static boolean meets(byte[] filed, byte[] match) {
        return match[0] == MATCHABLE
                && filed.length > match.length
                && Arrays.equals(filed, 0, match.length, match, 0, match.length);
    }

    private static byte[] join(byte[] match, byte[] rowKey) {
        byte[] joined = Arrays.copyOf(match, match.length + rowKey.length);
        System.arraycopy(rowKey, 0, joined, match.length, rowKey.length);
        return joined;
    }
}
