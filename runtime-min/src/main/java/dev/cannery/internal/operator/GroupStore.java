package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Tape;
import dev.cannery.internal.text.Buffer;
import java.util.ArrayList;
import java.util.List;

/** The store of a copy that sees each key's rows together, and so needs only one key's state at a time. */
final class GroupStore implements StateStore {
    static final long NONE = -1;

    /** The current row's position in the input, which is held with it. */
    long position;

    /** The position of the held row that a pass has just put back, or {@link #NONE} once that pass is over. */
    long replayed = NONE;

    private final Site site;
    private final List<Row> values = new ArrayList<>();
    private final List<HeldRows> lists = new ArrayList<>();

    GroupStore(Site site) {
        this.site = site;
    }

    @Override
    public Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        return row;
    }

    @Override
    public HeldRows rows(Row cells) {
        HeldRows rows = new TapedRows(site.packer(cells));
        lists.add(rows);
        return rows;
    }

    /** Empties the store for the next key. */
    void clear() {
        for (int i = 0; i < values.size(); i++) {
            values.get(i).clear();
        }
        for (int i = 0; i < lists.size(); i++) {
            lists.get(i).clear();
        }
    }

    private final class TapedRows implements HeldRows {
        private final RowPacker packer;
        private final Tape tape = new Tape(site.spill);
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
            Entry.writeNumberKey(packed, position);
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
            if (entry == null) {
                replayed = NONE;
                return false;
            }
            replayed = entry.keyWord(0);
            packer.unpack(entry.array(), entry.valueFrom());
            return true;
        }

        @Override
        public void clear() {
            tape.clear();
            reading = false;
        }
    }
}
