package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.json.JsonStrings;
import dev.cannery.internal.text.Buffer;
import dev.cannery.jdbc.internal.database.Fetched;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Turns Debezium's changes of one table into rows. */
final class TableReader {
    private final Watched watched;
    private final Table table;
    private final SourceOutputs outputs;
    private final Output output;
    private final RunContext context;
    private final Row before;
    private final Row after;
    private final Field[] fields;
    private final int[] key;
    private final boolean partial;
    private @Nullable Schema definition;
    private long number;

    TableReader(Watched watched, SourceOutputs outputs, int index, RunContext context) {
        this.watched = watched;
        this.table = watched.table;
        this.outputs = outputs;
        this.output = outputs.table(index);
        this.context = context;
        this.before = new Row(table.schema());
        this.after = new Row(table.schema());
        this.fields = new Field[table.schema().size()];
        boolean hidden = table.key().stream()
                .anyMatch(name -> table.schema().find(name).orElseThrow().sensitive());
        this.key = hidden
                ? new int[0]
                : table.key().stream().mapToInt(table.schema()::indexOf).toArray();
        this.partial =
                !watched.hasWholeOldRows() && !IntStream.range(0, fields.length).allMatch(watched::isKey);
    }

    /** Whether a record is the delete that Debezium sends for a change of key. An insert follows it at once. */
    static boolean leavesItsKey(SourceRecord record) {
        return record.headers().lastWithName("__debezium.newkey") != null;
    }

    /** Emits one change, whose old row is in the first event and whose new row is in the second, often the same. */
    void read(Struct first, Struct second) {
        String operation = first.getString("op");
        if (operation.equals("t")) {
            throw new RunException("table '" + table.name() + "' was truncated, which no change of rows can express;"
                    + " empty the targets, and " + Notebook.START_AGAIN);
        }
        follow(first.schema().field("after").schema());
        number++;
        Struct newRow = second.getStruct("after");
        Struct oldRow = first.getStruct("before");
        if (newRow != null && lacksLargeValue(newRow)) {
            // It could not be read back, so the row has left this key since, and the log will say so.
            context.count("updates left out, of rows that were gone before their large values could be read", 1);
            if (operation.equals("u")) {
                return;
            }
            newRow = null;
        }
        boolean hasNew = newRow != null && fill(newRow, after, false);
        // With the default replica identity an update has no old row, and has kept its key.
        boolean keyOnly = partial || (oldRow == null && watched.hasWholeOldRows());
        boolean hasOld = (operation.equals("u") || operation.equals("d"))
                && fill(oldRow != null ? oldRow : requireNonNull(newRow), before, keyOnly);
        output.row()
                .envelope()
                .setEventTime(Instant.ofEpochMilli(first.getStruct("source").getInt64("ts_ms")));
        if (hasOld) {
            emit(before, hasNew ? RowKind.UPDATE_BEFORE : RowKind.DELETE, keyOnly);
        }
        if (hasNew) {
            emit(after, hasOld ? RowKind.UPDATE_AFTER : RowKind.INSERT, false);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Debezium makes a new object whenever the table is defined anew.
    private void follow(Schema next) {
        if (next != definition) {
            watched.checkAgain();
            for (int i = 0; i < fields.length; i++) {
                String name = watched.columns.get(i).name();
                fields[i] = next.field(name);
                if (fields[i] == null) {
                    throw watched.dropped(name);
                }
            }
            definition = next;
        }
    }

    private boolean lacksLargeValue(Struct row) {
        for (Field field : fields) {
            if (Values.isUnavailable(row.getWithoutDefault(field.name()))) {
                return true;
            }
        }
        return false;
    }

    /** Reads a row, or reports it as bad. */
    private boolean fill(Struct row, Row into, boolean keyOnly) {
        for (int i = 0; i < fields.length; i++) {
            try {
                if (keyOnly && !watched.isKey(i)) {
                    into.cell(i).clear();
                } else {
                    Object value = value(row, i);
                    Fetched.decode(value, into.cell(i));
                    if (value instanceof Fetched.ZeroDate && into.cell(i).isNull()) {
                        context.count("zero dates read as null", 1);
                    }
                }
            } catch (BadRowException e) {
                outputs.reject(
                        table.name() + ":" + keyText(column -> row.getWithoutDefault(fields[column].name())),
                        e.in(table.schema().column(i).name()),
                        json(row));
                return false;
            }
        }
        return true;
    }

    /** {@link Struct#get} would give a column's default in the place of an explicit null. */
    private @Nullable Object value(Struct row, int column) {
        return Values.of(
                row.getWithoutDefault(fields[column].name()), fields[column].schema(), watched.columns.get(column));
    }

    private void emit(Row source, RowKind kind, boolean keyOnly) {
        Row row = output.row();
        for (int i = 0; i < row.size(); i++) {
            row.cell(i).viewOf(source.cell(i));
        }
        Envelope envelope = row.envelope();
        if (key.length == 1 && row.cell(key[0]) instanceof IntegerCell id && !id.isNull() && id.get() >= 0) {
            envelope.setOrigin(table.name(), id.get());
        } else {
            envelope.setOrigin(
                    table.name() + ":" + keyText(column -> row.cell(column).value()), Envelope.NO_POSITION);
        }
        envelope.setKind(kind);
        envelope.setPartial(keyOnly);
        output.emit();
    }

    /** A row that has no key, or a sensitive one, goes by its number in this run. */
    private String keyText(IntFunction<@Nullable Object> values) {
        StringJoiner parts = new StringJoiner(",").setEmptyValue(Long.toString(number));
        for (int column : key) {
            Object value = values.apply(column);
            parts.add(value == null ? "null" : Fetched.text(value));
        }
        return parts.toString();
    }

    /** A row that does not fit its types, as an object of Debezium's values as text. */
    private String json(Struct row) {
        Buffer out = new Buffer(256);
        for (int i = 0; i < fields.length; i++) {
            Column column = table.schema().column(i);
            Object value = row.getWithoutDefault(fields[i].name());
            out.append(i == 0 ? '{' : ',');
            JsonStrings.write(column.name(), out);
            out.append(value == null ? ":null" : ":");
            if (value != null) {
                JsonStrings.write(
                        column.sensitive()
                                ? "***"
                                : Fetched.text(value instanceof ByteBuffer ? Values.bytes(value) : value),
                        out);
            }
        }
        return out + "}";
    }
}
