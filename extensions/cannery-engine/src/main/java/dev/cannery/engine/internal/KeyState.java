package dev.cannery.engine.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.pack.Varints;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Spill;
import dev.cannery.internal.spill.Tape;
import dev.cannery.internal.text.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The store of a copy that sees each key's rows together. A held row keeps its place among the rows. */
final class KeyState implements StateStore {
    private final Spill spill;
    private final List<Row> values = new ArrayList<>();
    private final List<Held> lists = new ArrayList<>();

    /** The parcel of the row in hand. */
    @Nullable
    Parcel current;

    /** The held row that a pass has just put back, until that pass is over. The entry's key is its place. */
    @Nullable
    Entry replayed;

    KeyState(RunContext context) {
        spill = Spill.of(context);
    }

    @Override
    public Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        return row;
    }

    @Override
    public HeldRows rows(Row cells) {
        Held held = new Held(new RowPacker(cells));
        lists.add(held);
        return held;
    }

    /** Empties the store for the next key. */
    void clear() {
        values.forEach(Row::clear);
        lists.forEach(Held::clear);
    }

    private final class Held implements HeldRows {
        private final RowPacker packer;
        private final Tape tape = new Tape(spill);
        private final Tape.Reader reader = tape.read();
        private final Buffer packed = new Buffer(64);
        private final Entry added = new Entry();
        private boolean reading;

        Held(RowPacker packer) {
            this.packer = packer;
        }

        @Override
        public void add() {
            Parcel cause = requireNonNull(current);
            packed.setLength(0);
            Varints.write(packed, cause.orderTo() - cause.placeFrom());
            packed.append(cause.bytes(), cause.placeFrom(), cause.orderTo() - cause.placeFrom());
            int mark = Entry.beginPart(packed);
            packer.pack(packed);
            Entry.endPart(packed, mark);
            added.moveTo(packed.array(), 0);
            tape.add(added);
            reading = false;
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
            replayed = entry;
            if (entry != null) {
                packer.unpack(entry.array(), entry.valueFrom());
            }
            return entry != null;
        }

        @Override
        public void clear() {
            tape.clear();
            reading = false;
        }
    }
}
