package dev.cannery.internal.run.resync;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.store.pack.ColumnView;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Spill;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares, by key and in bounded memory, the table that a series of changes leads to with the rows that a target holds. */
public final class TableComparison {
    private static final int WRITTEN = 0;
    private static final int DELETED = 1;
    private static final int HELD = 2;

    private final Schema schema;
    private final List<String> key;
    private final Sorter sorter;

    /** Hears of one key. Either row is null where it does not exist, and holds only during the call. */
    public interface Visitor {
        void visit(@Nullable Row expected, @Nullable Row held) throws Exception;
    }

    /** Compares these of a table's columns, among which are the key's. */
    public TableComparison(Spill spill, Schema table, List<String> key, List<String> columns) {
        this.schema = project(table, columns);
        this.key = key;
        this.sorter = new Sorter(spill, 1, 1, false);
    }

    /** Some columns of a table, all nullable. */
    static Schema project(Schema table, List<String> columns) {
        return Schema.of(columns.stream()
                .map(name -> table.find(name).orElseThrow())
                .map(column -> column.withType(column.type().nullable()))
                .toList());
    }

    /** Gathers the changes of one thread, whose rows will all appear in the cells of {@code row}. */
    public Changes changes(Row row) {
        return new Changes(row);
    }

    /** Ends the comparison, and visits each key in order that either side has. */
    public void with(Sink.Contents target, Visitor visitor) throws Exception {
        Changes held = new Changes(new Row(schema));
        target.read(held.from, () -> {
            held.add(HELD);
            held.flush();
        });
        visit(visitor);
    }

    /** Ends the comparison with a target that has no rows. */
    void visit(Visitor visitor) throws Exception {
        Latest expected = new Latest();
        Latest held = new Latest();
        Entries entries = sorter.finish().sorted(0);
        Entry first = new Entry();
        for (Entry entry = entries.next(); entry != null; ) {
            first.moveTo(entry);
            for (; entry != null && entry.hasKeyOf(first); entry = entries.next()) {
                (entry.array()[entry.valueFrom()] == HELD ? held : expected).take(entry);
            }
            Row expectedRow = expected.release();
            Row heldRow = held.release();
            if (expectedRow != null || heldRow != null) {
                visitor.visit(expectedRow, heldRow);
            }
        }
    }

    /** The last word on a key. */
    private final class Latest {
        private final Row row = new Row(schema);
        private final RowPacker packer = new RowPacker(row);
        private boolean present;

        void take(Entry entry) {
            present = entry.array()[entry.valueFrom()] != DELETED;
            packer.unpack(entry.array(), entry.valueFrom() + 1);
        }

        @Nullable
        Row release() {
            Row found = present ? row : null;
            present = false;
            return found;
        }
    }

    /** One thread's changes since its last flush. */
    public final class Changes {
        private final Row from;
        private final ColumnView view;
        private final Row row = new Row(schema);
        private final KeyPacker keyPacker = new KeyPacker(row, key);
        private final RowPacker packer = new RowPacker(row);
        private final Buffer entries = new Buffer(256);
        private final Entry entry = new Entry();

        private Changes(Row from) {
            this.from = from;
            this.view = new ColumnView(from, row);
        }

        /** Takes the current row. An update's old row comes first, so its new one has the last word. */
        public void add() {
            add(from.envelope().kind().isOld() ? DELETED : WRITTEN);
        }

        private void add(int what) {
            view.refresh();
            row.envelope().setPartial(from.envelope().isPartial());
            int mark = Entry.beginPart(entries);
            keyPacker.pack(entries);
            Entry.endPart(entries, mark);
            mark = Entry.beginPart(entries);
            entries.append(what);
            packer.pack(entries);
            Entry.endPart(entries, mark);
        }

        public int buffered() {
            return entries.length();
        }

        /** Only one thread of a run may be in this method at a time. */
        public void flush() {
            for (int at = 0; at < entries.length(); ) {
                at = entry.moveTo(entries.array(), at);
                sorter.add(entry);
            }
            entries.setLength(0);
        }
    }
}
