package dev.cannery.internal.format.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Table;
import dev.cannery.internal.value.Digits;
import dev.cannery.internal.value.json.JsonStrings;
import dev.cannery.internal.value.json.JsonWriter;
import dev.cannery.internal.value.text.TextValues;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the changes of one table as messages, each on one line and without a line end. Immutable. */
public final class ChangeWriter {
    private final MessageDialect dialect;
    private final Table table;
    private final JsonWriter[] values;
    private final byte[][] keys;

    public ChangeWriter(MessageDialect dialect, Table table) {
        this.dialect = dialect;
        this.table = table;
        values = new JsonWriter[table.schema().size()];
        keys = new byte[values.length][];
        for (int i = 0; i < values.length; i++) {
            Column column = table.schema().column(i);
            values[i] = new JsonWriter(column.type(), false);
            Buffer key = new Buffer(32);
            JsonStrings.write(column.name(), key);
            keys[i] = (key + ":").getBytes(UTF_8);
        }
    }

    /** Appends an insert, which has no row before it, an update, or a delete, which has none after. */
    public void write(@Nullable Row before, @Nullable Row after, Buffer out) {
        if (dialect == MessageDialect.DEBEZIUM) {
            out.append("{\"before\":");
            row(after != null && before != null && before.envelope().isPartial() ? null : before, null, out);
            out.append(",\"after\":");
            row(after, null, out);
            out.append(before == null ? ",\"op\":\"c\"}" : after == null ? ",\"op\":\"d\"}" : ",\"op\":\"u\"}");
        } else {
            sparse(before, after, out);
        }
    }

    /** Canal and Maxwell give one row as {@code data}, and in {@code old} only what an update changed. */
    private void sparse(@Nullable Row before, @Nullable Row after, Buffer out) {
        boolean canal = dialect == MessageDialect.CANAL;
        Row data = requireNonNull(after != null ? after : before);
        String type = before == null ? "insert" : after == null ? "delete" : "update";
        out.append('{');
        if (table.database().isPresent()) {
            out.append("\"database\":");
            JsonStrings.write(table.database().get(), out);
            out.append(',');
        }
        out.append("\"table\":");
        JsonStrings.write(table.simpleName(), out);
        out.append(",\"type\":");
        JsonStrings.write(canal ? type.toUpperCase(Locale.ROOT) : type, out);
        Instant time = data.envelope().eventTime();
        if (time != null) {
            out.append(canal ? ",\"es\":" : ",\"ts\":");
            Digits.write(canal ? time.toEpochMilli() : time.getEpochSecond(), out);
        }
        out.append(canal ? ",\"isDdl\":false,\"data\":[" : ",\"data\":");
        row(data, null, out);
        if (before != null && after != null && !before.envelope().isPartial()) {
            out.append(canal ? "],\"old\":[" : ",\"old\":");
            row(before, after, out);
        }
        out.append(canal ? "]}" : "}");
    }

    /** Leaves out the columns that a partial row lacks, and those that are the same in {@code other}. */
    private void row(@Nullable Row row, @Nullable Row other, Buffer out) {
        if (row == null) {
            out.append("null");
            return;
        }
        out.append('{');
        int start = out.length();
        for (int i = 0; i < values.length; i++) {
            int member = out.length();
            if (member > start) {
                out.append(',');
            }
            out.append(keys[i]);
            int value = out.length();
            value(i, row.cell(i), out);
            if ((row.envelope().isPartial()
                            && !table.key().contains(table.schema().column(i).name()))
                    || (other != null && repeats(i, other.cell(i), value, out))) {
                out.setLength(member);
            }
        }
        out.append('}');
    }

    /** Whether a cell would be written as the buffer's last value was. */
    private boolean repeats(int column, Cell cell, int from, Buffer out) {
        int to = out.length();
        value(column, cell, out);
        boolean same = Arrays.equals(out.array(), from, to, out.array(), to, out.length());
        out.setLength(to);
        return same;
    }

    private void value(int column, Cell cell, Buffer out) {
        if (dialect == MessageDialect.CANAL && !cell.isNull()) {
            JsonStrings.write(
                    cell instanceof BytesCell bytes ? new String(bytes.get(), ISO_8859_1) : TextValues.format(cell),
                    out);
        } else {
            values[column].write(cell, out);
        }
    }
}
