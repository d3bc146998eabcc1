package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The store of a copy that sees each key's rows together, and so needs only one key's state at a time. A held row keeps
 * its place in the input, in a form that the subclass chooses.
 */
public abstract class OneKeyStore implements StateStore {
    private final Spill spill;
    private final List<Row> values = new ArrayList<>();
    private final List<HeldRows> lists = new ArrayList<>();

    protected OneKeyStore(Spill spill) {
        this.spill = spill;
    }

    protected abstract RowPacker packer(Row cells);

    /** Appends the place of the row in hand, as an entry's whole key. */
    protected abstract void writePlace(Buffer out);

    /** Hears of the held row that a pass has put back, whose place is the entry's key; or that the pass is over. */
    protected abstract void replay(@Nullable Entry entry);

    @Override
    public final Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        return row;
    }

    @Override
    public final HeldRows rows(Row cells) {
        HeldRows rows = new TapedRows(packer(cells));
        lists.add(rows);
        return rows;
    }

    /** Empties the store for the next key. */
    public final void clear() {
        for (int i = 0; i < values.size(); i++) {
            values.get(i).clear();
        }
        for (int i = 0; i < lists.size(); i++) {
            lists.get(i).clear();
        }
    }

    private final class TapedRows implements HeldRows {
        private final RowPacker packer;
        private final Tape tape = new Tape(spill);
        private final Tape.Reader reader = tape.read();
        private final Buffer packed = new Buffer(64);
        private final Entry added = new Entry();
        private boolean reading;

        TapedRows(RowPacker packer) {
            this.packer = packer;
        }

        @Override
        public void add() {
            packed.setLength(0);
            writePlace(packed);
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
            replay(entry);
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
