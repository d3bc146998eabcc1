package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.pack.Varints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A keyed transform's store in an engine's state backend. A key has a head, which is the sizes of its lists and then its
 * values; and each held row is an entry of its own, so that a long list is neither read nor written whole.
 */
final class BackendState implements StateStore {
    private final StateBackend backend;
    private final List<Row> values = new ArrayList<>();
    private final List<RowPacker> packers = new ArrayList<>();
    private final List<Held> lists = new ArrayList<>();
    private final Buffer buffer = new Buffer(64);
    private final Varints in = new Varints();
    private final StateBackend.Values heads;
    private byte[] key = {};
    private byte[] loaded = {};

    BackendState(StateBackend backend) {
        this.backend = backend;
        this.heads = backend.values("heads");
    }

    @Override
    public Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        packers.add(new RowPacker(row));
        return row;
    }

    @Override
    public HeldRows rows(Row cells) {
        Held held = new Held(cells, backend.groups("list " + lists.size()));
        lists.add(held);
        return held;
    }

    /** Declares the parts that the transform has asked for, after some words on the transform itself. */
    void declare(String node, String transform) {
        StringBuilder layout = new StringBuilder(transform);
        values.forEach(row -> layout.append(", values (").append(row.schema()).append(')'));
        lists.forEach(held -> layout.append(", rows (").append(held.schema).append(')'));
        backend.declare(node, layout.toString());
    }

    void load(byte[] newKey) {
        key = newKey;
        byte[] head = heads.get(key);
        if (head == null) {
            values.forEach(Row::clear);
            lists.forEach(held -> held.reset(0));
            loaded = head();
            return;
        }
        loaded = head;
        in.moveTo(head, 0);
        lists.forEach(held -> held.reset(in.read()));
        int at = in.position();
        for (RowPacker packer : packers) {
            at = packer.unpack(head, at);
        }
    }

    /** Writes only what has changed, so a key that a lookup does not find leaves no trace. */
    void save() {
        byte[] head = head();
        if (!Arrays.equals(head, loaded)) {
            heads.put(key, head);
        }
    }

    private byte[] head() {
        lists.forEach(held -> Varints.write(buffer, held.size));
        packers.forEach(packer -> packer.pack(buffer));
        return buffer.take();
    }

    private final class Held implements HeldRows {
        private final Schema schema;
        private final RowPacker packer;
        private final StateBackend.Groups rows;
        private long size;
        private long next;

        Held(Row cells, StateBackend.Groups rows) {
            this.schema = cells.schema();
            this.packer = new RowPacker(cells);
            this.rows = rows;
        }

        void reset(long newSize) {
            size = newSize;
            next = newSize;
        }

        private byte[] place(long index) {
            SequenceClock.append(buffer, index);
            return buffer.take();
        }

        @Override
        public void add() {
            packer.pack(buffer);
            byte[] row = buffer.take();
            rows.put(key, place(size), row);
            reset(size + 1);
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public void rewind() {
            next = 0;
        }

        @Override
        public boolean next() {
            if (next == size) {
                return false;
            }
            packer.unpack(requireNonNull(rows.get(key, place(next++))), 0);
            return true;
        }

        @Override
        public void clear() {
            for (long index = 0; index < size; index++) {
                rows.remove(key, place(index));
            }
            reset(0);
        }
    }
}
