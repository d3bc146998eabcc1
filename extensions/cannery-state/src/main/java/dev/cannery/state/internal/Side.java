package dev.cannery.state.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.store.pack.ColumnView;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One table of a nest, as it stands now. Rows are filed under their <em>match</em>, the packed columns of {@code by},
 * and then under their key, so that all rows of a match lie together in key order.
 */
final class Side implements Sink.Contents {
    /** The first byte of a match says whether it has a null in it, and so matches nothing. */
    private static final int UNMATCHABLE = 0;

    private static final int MATCHABLE = 1;
    private static final String ROWS = "rows of ";
    private static final String MATCHES = "matches of ";

    final Row row;
    private final RowPacker packer;
    private final List<String> keyColumns;
    private final KeyPacker key;
    private final KeyPacker by;
    private final StateBackend.Groups rows;
    private final StateBackend.Values matches;
    private final Buffer buffer = new Buffer(256);

    Side(StateBackend backend, String name, Row row, List<String> key, List<String> by) {
        this.row = row;
        this.packer = new RowPacker(row);
        this.keyColumns = key;
        this.key = new KeyPacker(row, key);
        this.by = new KeyPacker(row, by);
        this.rows = backend.groups(ROWS + name);
        this.matches = backend.values(MATCHES + name);
    }

    static Stream<String> storedNames(String name) {
        return Stream.of(ROWS + name, MATCHES + name);
    }

    @Override
    public List<String> key() {
        return keyColumns;
    }

    @Override
    public List<String> steadyColumns() {
        return keyColumns;
    }

    @Override
    public void read(Row into, Runnable each) {
        ColumnView view = new ColumnView(row, into);
        matches.forEach((rowKey, match) -> {
            load(get(match, rowKey));
            view.refresh();
            each.run();
        });
    }

    /** Whether the row in the cells has a value in each column of its key. */
    boolean hasKey() {
        return !key.hasNull();
    }

    /** The key of the row in the cells. */
    byte[] packedKey() {
        key.pack(buffer);
        return buffer.take();
    }

    /** The match of the row in the cells. */
    byte[] match() {
        buffer.append(by.hasNull() ? UNMATCHABLE : MATCHABLE);
        by.pack(buffer);
        return buffer.take();
    }

    /** The row in the cells. */
    byte[] packed() {
        packer.pack(buffer);
        return buffer.take();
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
        return requireNonNull(rows.get(match, rowKey));
    }

    void put(byte[] match, byte[] rowKey, byte[] packed) {
        matches.put(rowKey, match);
        rows.put(match, rowKey, packed);
    }

    void remove(byte[] rowKey) {
        byte[] match = matches.remove(rowKey);
        if (match != null) {
            rows.remove(match, rowKey);
        }
    }

    /** Visits the rows that meet a match, in key order. */
    void forEachOf(byte[] match, StateBackend.Visitor visitor) {
        if (match[0] == MATCHABLE) {
            rows.forEach(match, visitor);
        }
    }

    /** Visits the rows that meet no row of the other side, in key order. */
    void forEachWithout(Side other, StateBackend.Visitor visitor) {
        matches.forEach((rowKey, match) -> {
            if (match[0] == UNMATCHABLE || other.rows.isEmpty(match)) {
                visitor.visit(rowKey, get(match, rowKey));
            }
        });
    }
}
