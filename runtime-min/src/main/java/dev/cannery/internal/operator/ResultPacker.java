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
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs the results and bad rows of one copy, for {@link PackedResults} to pass on later. An entry's key is its <em>place</em>:
 * the input position of the row that led to it. So the results of many copies can be merged into the order of one.
 */
abstract class ResultPacker implements OperatorContext.Results {
    /** Added to the place of what is emitted at the end of a key, which follows all else. */
    static final long AT_END = 1L << 61;

    private static final Schema CAUSE = Schema.of(
            new Column("reason", Type.BYTES), new Column("value", Type.BYTES), new Column("field", Type.BYTES));

    private final OperatorEnvironment environment;
    private final TransformInstance copy;

    /** For each output; null if nothing reads it, and its rows are only counted. */
    private final @Nullable RowPacker[] packers;

    private final long[] unread;
    private final Buffer packed = new Buffer(256);
    private final Entry result = new Entry();

    ResultPacker(OperatorEnvironment environment, TransformInstance copy) {
        this.environment = environment;
        this.copy = copy;
        List<Row> outputs = copy.outputs();
        this.packers = new RowPacker[outputs.size()];
        this.unread = new long[outputs.size()];
        for (int i = 0; i < packers.length; i++) {
            packers[i] = i == 0 || environment.context.isRead(i) ? environment.outputPacker(i, outputs.get(i)) : null;
        }
    }

    abstract long place();

    /** Takes an entry, whose bytes hold only during the call. */
    abstract void keep(Entry entry);

    @Override
    public final void emit(int output) {
        RowPacker packer = packers[output];
        if (packer == null) {
            unread[output]++;
        } else {
            end(begin(output, packer));
        }
    }

    /** A bad row has the complement of its input's number where a result has its output's, and its cause after it. */
    @Override
    public final void reject(Row row, BadRowException cause) {
        int input = copy.inputs().indexOf(row);
        int mark = begin(~input, environment.inputPacker(input, row));
        Row parts = new Row(CAUSE);
        parts.cell(0).setValue(bytes(cause.reason()));
        parts.cell(1).setValue(bytes(cause.value()));
        parts.cell(2).setValue(bytes(cause.field()));
        new RowPacker(parts).pack(packed);
        end(mark);
    }

    private int begin(int port, RowPacker packer) {
        packed.setLength(0);
        packed.append(Long.BYTES);
        packed.appendBigEndian(place(), Long.BYTES);
        int mark = Entry.beginPart(packed, port);
        packer.pack(packed);
        return mark;
    }

    private void end(int mark) {
        Entry.endPart(packed, mark);
        result.moveTo(packed.array(), 0);
        keep(result);
    }

    /** Reports the rows that were only counted. */
    final void countUnread() {
        for (int output = 1; output < unread.length; output++) {
            environment.context.countUnread(output, unread[output]);
            unread[output] = 0;
        }
    }

    /** Reads the cause that follows a bad row. */
    static BadRowException cause(byte[] bytes, int from) {
        Row parts = new Row(CAUSE);
        new RowPacker(parts).unpack(bytes, from);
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
}
