package dev.cannery.internal.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One copy's share of a {@link GroupOperator}. It takes rows that are sorted by key, and keeps each result and each
 * bad row under the position of the row that led to it.
 */
final class GroupPartition {
    /** Added to the positions of what is emitted at the end of a key, which follows all else. */
    private static final long AT_END = 1L << 61;

    private static final Schema CAUSE = Schema.of(
            new Column("reason", Type.BYTES), new Column("value", Type.BYTES), new Column("field", Type.BYTES));

    private final TransformInstance copy;
    private final GroupStore store;
    private final Sorter results;
    private final Sorter badRows;
    private final Buffer packed = new Buffer(256);
    private final Entry kept = new Entry();
    /** For each input, the key's first good row, if it {@link #hasRow has one}. */
    private final Entry[] firstRows;

    private final boolean[] hasRow;
    private long keyPosition = Long.MAX_VALUE;
    private boolean atEnd;

    GroupPartition(OperatorEnvironment environment, TransformInstance copy, GroupStore store) {
        this.copy = copy;
        this.store = store;
        this.results = new Sorter(environment.spill, 1, environment.context.threads(), false);
        this.badRows = new Sorter(environment.spill, 1, environment.context.threads(), false);
        this.firstRows = new Entry[environment.inputs()];
        this.hasRow = new boolean[environment.inputs()];
        Arrays.setAll(firstRows, input -> new Entry());
        List<Row> outputs = copy.outputs();
        for (int i = 0; i < outputs.size(); i++) {
            int output = i;
            RowPacker packer = environment.packer(outputs.get(output));
            copy.connect(output, () -> end(begin(output, packer), results));
        }
        copy.onBadRow((input, cause) -> keepBadRow(input, environment.packer(copy.input(input)), cause));
    }

    void run(Entries rows) throws Exception {
        Entry group = new Entry();
        for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
            if (!GroupOperator.sameGroup(group, entry)) {
                endKey();
                group.moveTo(entry);
                copy.group.next();
            }
            store.position = GroupOperator.position(entry);
            int input = copy.load(entry);
            copy.addToGroup(input);
            if (copy.process(input) && !hasRow[input]) {
                hasRow[input] = true;
                firstRows[input].moveTo(entry);
                keyPosition = Math.min(keyPosition, store.position);
            }
        }
        endKey();
        copy.endOfInput();
        results.finish();
        badRows.finish();
    }

    private void endKey() throws Exception {
        if (keyPosition != Long.MAX_VALUE) {
            for (int input = 0; input < hasRow.length; input++) {
                if (hasRow[input]) {
                    copy.load(firstRows[input]);
                } else {
                    copy.clear(input);
                }
                hasRow[input] = false;
            }
            store.replayed = GroupStore.NONE;
            atEnd = true;
            copy.endOfKey();
            atEnd = false;
            keyPosition = Long.MAX_VALUE;
        }
        store.clear();
    }

    private int begin(int port, RowPacker packer) {
        long position =
                !atEnd ? store.position : AT_END + (store.replayed == GroupStore.NONE ? keyPosition : store.replayed);
        packed.setLength(0);
        Entry.writeNumberKey(packed, position);
        int mark = Entry.beginPart(packed);
        packed.append(port);
        packer.pack(packed);
        return mark;
    }

    private void end(int mark, Sorter sorter) {
        Entry.endPart(packed, mark);
        kept.moveTo(packed.array(), 0);
        sorter.add(kept);
    }

    /** The cause follows the row, and then its length, by which it is found from the end. */
    private void keepBadRow(int input, RowPacker packer, BadRowException cause) {
        int mark = begin(input, packer);
        int start = packed.length();
        Row parts = new Row(CAUSE);
        parts.cell(0).setValue(bytes(cause.reason()));
        parts.cell(1).setValue(bytes(cause.value()));
        parts.cell(2).setValue(bytes(cause.field()));
        new RowPacker(parts).pack(packed);
        packed.appendBigEndian(packed.length() - start, Long.BYTES);
        end(mark, badRows);
    }

    static BadRowException cause(Entry badRow) {
        int end = badRow.start() + badRow.length() - Long.BYTES;
        Row parts = new Row(CAUSE);
        new RowPacker(parts).unpack(badRow.array(), end - (int) KeyPacker.word(badRow.array(), end, end + Long.BYTES));
        BadRowException cause = new BadRowException(requireNonNull(text(parts.cell(0))), text(parts.cell(1)));
        String field = text(parts.cell(2));
        return field == null ? cause : cause.in(field);
    }

    private static byte @Nullable [] bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    private static @Nullable String text(Cell cell) {
        return cell.isNull() ? null : new String(((BytesCell) cell).get(), UTF_8);
    }

    /** Entries in the form of an {@link OperatorInput}'s, with an output's number in the place of an input's. */
    Entries results() {
        return results.sorted(0);
    }

    /** Entries in the form of an {@link OperatorInput}'s, each with its {@link #cause}. */
    Entries badRows() {
        return badRows.sorted(0);
    }
}
