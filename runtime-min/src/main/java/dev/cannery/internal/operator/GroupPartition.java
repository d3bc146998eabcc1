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
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a {@link GroupOperator}. It takes rows that are sorted by key, and sorts its results and bad rows
 * by the input position of the row that led to each.
 */
final class GroupPartition implements OperatorContext.Results {
    /** Added to the positions of what is emitted at the end of a key, which follows all else. */
    private static final long AT_END = 1L << 61;

    private static final Schema CAUSE = Schema.of(
            new Column("reason", Type.BYTES), new Column("value", Type.BYTES), new Column("field", Type.BYTES));

    private final OperatorEnvironment environment;
    private final TransformInstance copy;
    private final KeyedDriver driver;
    private final Sorter results;
    private final Sorter badRows;
    private final RowPacker[] outputPackers;
    private final Buffer packed = new Buffer(256);
    private final Entry kept = new Entry();

    GroupPartition(OperatorEnvironment environment, TransformInstance copy) {
        this.copy = copy;
        this.driver = new KeyedDriver(copy);
        this.results = new Sorter(environment.spill, 1, environment.context.threads(), false);
        this.badRows = new Sorter(environment.spill, 1, environment.context.threads(), false);
        this.environment = environment;
        List<Row> outputs = copy.outputs();
        this.outputPackers = new RowPacker[outputs.size()];
        Arrays.setAll(outputPackers, output -> environment.packer(outputs.get(output)));
        copy.sendTo(this);
    }

    void run(Entries rows) throws Exception {
        KeyedEntry row = new KeyedEntry(true);
        for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
            driver.accept(row.of(entry));
        }
        driver.leaveKey();
        copy.endOfInput();
        results.finish();
        badRows.finish();
    }

    @Override
    public void emit(int output) {
        end(begin(output, outputPackers[output]), results);
    }

    private int begin(int port, RowPacker packer) {
        ByteRange place = driver.place();
        long position = KeyPacker.word(place.array, place.from, place.to) + (driver.isEndingKey() ? AT_END : 0);
        packed.setLength(0);
        packed.append(Long.BYTES);
        packed.appendBigEndian(position, Long.BYTES);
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
    @Override
    public void reject(Row row, BadRowException cause) {
        int mark = begin(copy.inputs().indexOf(row), environment.packer(row));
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
