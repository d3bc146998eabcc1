package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.pack.Varints;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link StateStore} of one copy of a transform. It shows the state of one key at a time.
 *
 * <p>On bounded input a key never returns, so its state is dropped when it ends, and its held rows lie on tapes that may
 * spill. On a stream, state is swapped to and from a {@link KeyStorage}. A key's head is then the sizes of its lists, as
 * varints, followed by its packed values. Engines save these bytes, so their layout must not change.
 */
public final class KeyedStore implements StateStore {
    /** The place in the input of the row in hand. A row on a tape keeps it, as its entry's key. */
    final ByteRange place = new ByteRange();

    /** The place of the row that a pass over a tape has just put back; empty once that pass is over. */
    final ByteRange replayed = new ByteRange();

    private final OperatorEnvironment environment;
    private final @Nullable KeyStorage storage;
    private final List<Row> values = new ArrayList<>();
    private final List<RowPacker> valuePackers = new ArrayList<>();
    private final List<TapedRows> tapes = new ArrayList<>();
    private final List<StoredRows> lists = new ArrayList<>();
    private final Buffer packed = new Buffer(64);
    private final Varints sizes = new Varints();
    private byte[] loadedHead = {};

    KeyedStore(OperatorEnvironment environment, @Nullable KeyStorage storage) {
        this.environment = environment;
        this.storage = storage;
    }

    @Override
    public Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        valuePackers.add(environment.packer(row));
        return row;
    }

    @Override
    public HeldRows rows(Row cells) {
        if (storage == null) {
            tapes.add(new TapedRows(cells));
            return tapes.get(tapes.size() - 1);
        }
        lists.add(new StoredRows(cells, storage.list(lists.size())));
        return lists.get(lists.size() - 1);
    }

    /** The columns of all that it swaps, in words that an engine saves and later compares. */
    public String layout() {
        StringBuilder layout = new StringBuilder();
        values.forEach(row -> layout.append(", values (").append(row.schema()).append(')'));
        lists.forEach(list -> layout.append(", rows (").append(list.schema).append(')'));
        return layout.toString();
    }

    boolean swaps() {
        return storage != null;
    }

    void swapIn(ByteRange key) {
        if (storage == null) {
            return;
        }
        byte[] head = storage.select(key.array, key.from, key.to);
        if (head == null) {
            clearValues();
            lists.forEach(list -> list.resize(0));
            loadedHead = head();
            return;
        }
        loadedHead = head;
        sizes.moveTo(head, 0);
        for (StoredRows list : lists) {
            list.resize(sizes.read());
        }
        int at = sizes.position();
        for (RowPacker packer : valuePackers) {
            at = packer.unpack(head, at);
        }
    }

    /** Drops the key's state, or saves it. A head is written only if it has changed, so a key that is only looked up leaves no trace. */
    void swapOut() {
        if (storage == null) {
            clearValues();
            for (int i = 0; i < tapes.size(); i++) {
                tapes.get(i).clear();
            }
            return;
        }
        byte[] head = head();
        if (!Arrays.equals(head, loadedHead)) {
            storage.putHead(head);
            loadedHead = head;
        }
    }

    private void clearValues() {
        for (int i = 0; i < values.size(); i++) {
            values.get(i).clear();
        }
    }

    private byte[] head() {
        packed.setLength(0);
        for (StoredRows list : lists) {
            Varints.write(packed, list.size);
        }
        for (RowPacker packer : valuePackers) {
            packer.pack(packed);
        }
        return packed.take();
    }

    private final class TapedRows implements HeldRows {
        private final RowPacker packer;
        private final Tape tape = new Tape(environment.spill);
        private final Tape.Reader reader = tape.read();
        private final Entry added = new Entry();
        private boolean reading;

        TapedRows(Row cells) {
            this.packer = environment.packer(cells);
        }

        @Override
        public void add() {
            packed.setLength(0);
            Varints.write(packed, place.length());
            place.appendTo(packed);
            int mark = Entry.beginPart(packed);
            packer.pack(packed);
            Entry.endPart(packed, mark);
            added.moveTo(packed.array(), 0);
            tape.add(added);
            endPass();
        }

        @Override
        public long size() {
            return tape.size();
        }

        @Override
        public void rewind() {
            reader.rewind();
            reading = true;
        }

        @Override
        public boolean next() {
            Entry entry = reading ? reader.next() : null;
            if (entry == null) {
                replayed.clear();
                return false;
            }
            replayed.set(entry.array(), entry.keyFrom(), entry.keyTo());
            packer.unpack(entry.array(), entry.valueFrom());
            return true;
        }

        @Override
        public void clear() {
            tape.clear();
            endPass();
        }

        /** The place of a replayed row lies on the tape, which has now changed. */
        private void endPass() {
            if (reading) {
                replayed.clear();
            }
            reading = false;
        }
    }

    private final class StoredRows implements HeldRows {
        private final Schema schema;
        private final RowPacker packer;
        private final KeyStorage.PackedList rows;
        private long size;
        private long next;

        StoredRows(Row cells, KeyStorage.PackedList rows) {
            this.schema = cells.schema();
            this.packer = environment.packer(cells);
            this.rows = rows;
        }

        /** This ends any pass. */
        void resize(long newSize) {
            size = newSize;
            next = newSize;
        }

        @Override
        public void add() {
            packed.setLength(0);
            packer.pack(packed);
            rows.add(size, packed.take());
            resize(size + 1);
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
            packer.unpack(rows.get(next++), 0);
            return true;
        }

        @Override
        public void clear() {
            rows.clear(size);
            resize(0);
        }
    }
}
