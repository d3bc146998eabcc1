package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Spill;
import dev.cannery.internal.store.spill.Tape;
import dev.cannery.jdbc.internal.database.BulkLoad;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one table in the order in which they came, on disk beyond the run's budget. A set of them is a
 * {@link BitSet} of their numbers in that order.
 */
final class Backlog {
    private static final int BATCH_BYTES = 4 << 20;

    private final Spill spill;
    private final Writing writing;
    private final Pending batch;
    private final Buffer bytes = new Buffer(256);
    private final Entry entry = new Entry();
    private Tape tape;
    private BitSet deletes = new BitSet();

    /** The rows that are still on the tape, but no longer count. */
    private final BitSet dropped = new BitSet();

    /** Takes some rows, and the number of each. */
    interface Batches {
        void take(Pending rows, int[] numbers) throws SQLException;
    }

    /** Hears of the rows of one key after another, the latest first. */
    private interface Versions {
        void visit(int number, boolean latest) throws SQLException;
    }

    /** Says whether two rows have one key, to the table. */
    interface Collation {
        boolean equates(Row one, Row other) throws SQLException;
    }

    /** @param batch where to gather the rows that are read */
    Backlog(Spill spill, Writing writing, Pending batch) {
        this.spill = spill;
        this.writing = writing;
        this.batch = batch;
        this.tape = new Tape(spill);
    }

    boolean isEmpty() {
        return tape.size() == 0;
    }

    void add(Pending rows, int from, int to) {
        for (int i = from; i < to; i++) {
            bytes.setLength(0);
            Entry.endPart(bytes, Entry.beginPart(bytes));
            int mark = Entry.beginPart(bytes);
            rows.appendPacked(i, bytes);
            Entry.endPart(bytes, mark);
            entry.moveTo(bytes.array(), 0);
            add(entry);
        }
    }

    private void add(Entry row) {
        deletes.set(
                Math.toIntExact(tape.size()),
                RowPacker.kind(row.array(), row.valueFrom()).isOld());
        tape.add(row);
    }

    /** Moves all of another's rows in front of these. */
    void prepend(Backlog earlier) {
        keep(earlier, all());
    }

    /** Drops all other rows, and numbers these anew. */
    void retain(BitSet rows) {
        keep(null, rows);
    }

    private void keep(@Nullable Backlog earlier, BitSet rows) {
        Tape old = tape;
        tape = new Tape(spill);
        deletes = new BitSet();
        dropped.clear();
        if (earlier != null) {
            copy(earlier.tape, earlier.all());
            earlier.clear();
        }
        copy(old, rows);
        old.clear();
    }

    private void copy(Tape from, BitSet rows) {
        Entries entries = from.read();
        for (int number = 0; number < rows.length(); number++) {
            Entry row = requireNonNull(entries.next());
            if (rows.get(number)) {
                add(row);
            }
        }
    }

    void clear() {
        tape.clear();
        deletes.clear();
        dropped.clear();
    }

    void drop(int number) {
        dropped.set(number);
    }

    private BitSet all() {
        BitSet all = new BitSet();
        all.set(0, (int) tape.size());
        all.andNot(dropped);
        return all;
    }

    /** Those of some rows that are deletes, or those that are not. */
    BitSet select(BitSet rows, boolean deleting) {
        BitSet selected = (BitSet) rows.clone();
        if (deleting) {
            selected.and(deletes);
        } else {
            selected.andNot(deletes);
        }
        return selected;
    }

    /** Reads some rows in order, a batch at a time, and encodes them for a bulk load if one is given. */
    void read(BitSet rows, @Nullable BulkLoad bulk, Batches batches) throws SQLException {
        int[] numbers = new int[Math.min(rows.cardinality(), writing.batchSize())];
        int end = rows.length();
        Entries entries = tape.read();
        batch.clear();
        for (int number = 0; number < end; number++) {
            Entry row = requireNonNull(entries.next());
            if (rows.get(number)) {
                numbers[batch.size()] = number;
                batch.unpack(row.array(), row.valueFrom());
                batch.add(bulk);
                if (batch.size() == numbers.length || batch.bytes() > BATCH_BYTES || number == end - 1) {
                    batches.take(batch, numbers);
                    batch.clear();
                }
            }
        }
    }

    /** The rows that no later one supersedes. */
    BitSet latest() throws SQLException {
        if (!writing.byKey() || isEmpty()) {
            return all();
        }
        BitSet latest = new BitSet();
        byKey(all(), false, (number, first) -> latest.set(number, first));
        return latest;
    }

    /** The rows that were superseded by those that have since been {@linkplain #drop dropped}. */
    BitSet revived() throws SQLException {
        BitSet revived = new BitSet();
        if (writing.byKey() && !dropped.isEmpty()) {
            BitSet every = all();
            every.or(dropped);
            boolean[] reviving = {false};
            byKey(every, false, (number, latest) -> {
                reviving[0] = latest ? dropped.get(number) : reviving[0];
                revived.set(number, reviving[0] && !dropped.get(number));
            });
        }
        return revived;
    }

    /** The deletes among some rows whose key is written again later in another spelling, as {@code A} after {@code a}. */
    BitSet respelt(BitSet rows, Collation collation) throws SQLException {
        BitSet respelt = new BitSet();
        if (rows.intersects(deletes)
                && KeyDigests.hasText(batch.row, writing.table().key())) {
            List<Row> written = new ArrayList<>();
            byKey(rows, true, (number, latest) -> {
                if (latest) {
                    written.clear();
                }
                if (deletes.get(number)) {
                    for (Row later : written) {
                        respelt.set(number, respelt.get(number) || collation.equates(batch.row, later));
                    }
                } else {
                    written.add(new Row(batch.row.schema()));
                    written.get(written.size() - 1).copyFrom(batch.row);
                }
            });
        }
        return respelt;
    }

    /** @param loosely whether to go by the loosest collation, and to have each row in the cells during its visit */
    private void byKey(BitSet rows, boolean loosely, Versions versions) throws SQLException {
        Cell[] key = KeyDigests.cells(batch.row, writing.table().key());
        Sorter sorter = new Sorter(spill, 1, 1, false);
        Entries entries = tape.read();
        for (int number = 0; number < rows.length(); number++) {
            Entry row = requireNonNull(entries.next());
            if (rows.get(number)) {
                batch.unpack(row.array(), row.valueFrom());
                bytes.setLength(0);
                int mark = Entry.beginPart(bytes);
                KeyDigests.pack(key, loosely ? KeyDigests.Form.LOOSE : KeyDigests.Form.EXACT, bytes);
                bytes.appendBigEndian(~number, Integer.BYTES);
                Entry.endPart(bytes, mark);
                mark = Entry.beginPart(bytes);
                if (loosely) {
                    bytes.append(row.array(), row.valueFrom(), row.start() + row.length() - row.valueFrom());
                }
                Entry.endPart(bytes, mark);
                entry.moveTo(bytes.array(), 0);
                sorter.add(entry);
            }
        }
        Entries sorted = sorter.finish().sorted(0);
        ByteBuffer previous = null;
        for (Entry row = sorted.next(); row != null; row = sorted.next()) {
            ByteBuffer current = ByteBuffer.wrap(row.array(), row.keyFrom(), row.keyLength() - Integer.BYTES);
            if (loosely) {
                batch.unpack(row.array(), row.valueFrom());
            }
            versions.visit(~ByteBuffer.wrap(row.array()).getInt(current.limit()), !current.equals(previous));
            previous = current;
        }
    }
}
