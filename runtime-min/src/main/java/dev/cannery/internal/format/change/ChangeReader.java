package dev.cannery.internal.format.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonNode;
import dev.cannery.internal.value.json.JsonRejects;
import dev.cannery.internal.value.json.JsonRowReader;
import dev.cannery.internal.value.text.TextValues;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns change messages into the rows of one table, for one thread. */
public final class ChangeReader {
    private final MessageDialect dialect;
    private final Table table;
    private final Output output;
    private final JsonRejects rejects;
    private final Row before;
    private final Row after;
    private final JsonRowReader values;
    private final DebeziumValues debezium;
    private final TableChoice choice;
    private final Optional<Boolean> wholeOldRows;

    /** By table, how many messages have been left out since the last report. */
    private final Map<String, Long> leftOut = new TreeMap<>();

    /** How many deletes have been judged to have only their key since then. */
    private long distrusted;

    /** Takes the source's option {@code whole_old_rows}; without it, each delete is judged by its values. */
    public ChangeReader(
            MessageDialect dialect,
            Table table,
            TextRules rules,
            TableChoice choice,
            Optional<Boolean> wholeOldRows,
            SourceOutputs outputs) {
        this.dialect = dialect;
        this.table = table;
        this.choice = choice;
        this.wholeOldRows = wholeOldRows;
        output = outputs.table(0);
        rejects = new JsonRejects(table.schema(), outputs);
        before = new Row(table.schema());
        after = new Row(table.schema());
        values = new JsonRowReader(after, rules);
        debezium = new DebeziumValues(rules);
    }

    /**
     * Emits or rejects the changes in one message of well-formed UTF-8. Of an update with one bad row the other still
     * comes out, as an insert or a delete, so that a target holds just the rows that can be read.
     *
     * @param received the event time of a change that states none
     */
    public void read(byte[] bytes, int from, int to, String place, long position, @Nullable Instant received) {
        Envelope envelope = output.row().envelope();
        envelope.setOrigin(place, position);
        JsonNode message;
        List<ChangeMessage> changes;
        try {
            message = JsonNode.parse(bytes, from, to);
            changes = changesOfTable(message);
            debezium.describe(DebeziumField.rowOf(message));
        } catch (BadRowException e) {
            rejects.report(envelope.origin(), e, bytes, from, to);
            return;
        } catch (RunException e) {
            throw new RunException(envelope.origin() + ": " + e.getMessage(), e);
        }
        for (ChangeMessage change : changes) {
            envelope.setEventTime(change.time() != null ? change.time() : received);
            Halves halves = fill(message, change);
            if (halves.fault() != null) {
                rejects.report(envelope.origin(), halves.fault(), bytes, from, to);
            }
            if (halves.hasOld()) {
                emit(before, halves.hasNew() ? RowKind.UPDATE_BEFORE : RowKind.DELETE, halves.partial());
            }
            if (halves.hasNew()) {
                emit(after, halves.hasOld() ? RowKind.UPDATE_AFTER : RowKind.INSERT, false);
            }
        }
    }

    private List<ChangeMessage> changesOfTable(JsonNode message) {
        String name = ChangeMessage.table(dialect, message);
        if (name != null && !choice.wants(name)) {
            JsonNode row = ChangeMessage.firstRow(dialect, message);
            if (row != null) {
                choice.leaveOut(name, row);
                leftOut.merge(name, 1L, Long::sum);
            }
            return List.of();
        }
        List<ChangeMessage> changes = ChangeMessage.of(dialect, message);
        if (name != null && !changes.isEmpty()) {
            choice.take(name);
        }
        return changes;
    }

    /** Tells the run what the messages since the last call have shown: other tables, undeclared keys, units of times. */
    public void report(RunContext context) {
        leftOut.forEach((name, count) -> context.count("messages of table '" + name + "' left out", count));
        leftOut.clear();
        if (distrusted > 0) {
            context.count("deletes of which only the key was trusted", distrusted);
            distrusted = 0;
        }
        values.noteUndeclared(context);
        debezium.reportUnits(context);
    }

    /** Which of a change's rows were read, whether the old one is partial, and what was wrong with the others. */
    private record Halves(
            boolean hasOld,
            boolean partial,
            boolean hasNew,
            @Nullable BadRowException fault) {}

    private Halves fill(JsonNode message, ChangeMessage change) {
        boolean wantsOld = change.kind() != RowKind.INSERT;
        boolean wantsNew = change.kind() != RowKind.DELETE;
        @Nullable JsonNode[] oldValues;
        @Nullable JsonNode[] newValues;
        try {
            if (wantsNew && change.after() == null) {
                throw new BadRowException("expected the change's new row, but it has none");
            }
            newValues = columns(change.after());
            oldValues = columns(wantsOld ? change.before() : null);
            if (wantsOld && hasOnlyKey(message, change, oldValues)) {
                keepKey(oldValues);
                distrusted += wholeOldRows.isEmpty() && table.key().size() < oldValues.length ? 1 : 0;
            }
            restoreUnchanged(oldValues, newValues);
        } catch (BadRowException e) {
            return new Halves(false, false, false, e);
        }
        BadRowException fault = wantsNew ? fillNew(newValues) : null;
        boolean hasNew = wantsNew && fault == null;
        try {
            return new Halves(wantsOld, wantsOld && fillOld(change, oldValues, newValues), hasNew, fault);
        } catch (BadRowException e) {
            return new Halves(false, false, hasNew, fault == null ? e : fault);
        }
    }

    private boolean hasOnlyKey(JsonNode message, ChangeMessage change, @Nullable JsonNode[] oldValues) {
        if (dialect != MessageDialect.DEBEZIUM
                || change.before() == null
                || table.key().isEmpty()) {
            return false;
        }
        if (wholeOldRows.isPresent()) {
            return !wholeOldRows.get();
        }
        // Beside one column that was not sent, the others may be defaults.
        return change.kind() == RowKind.DELETE
                && (IntStream.range(0, oldValues.length).anyMatch(i -> !isSent(i, oldValues[i]))
                        || KeyOnlyDeletes.mayBe(table, message, change.before(), oldValues));
    }

    private void keepKey(@Nullable JsonNode[] oldValues) {
        for (int i = 0; i < oldValues.length; i++) {
            if (!table.key().contains(table.schema().column(i).name())) {
                oldValues[i] = null;
            }
        }
    }

    private void restoreUnchanged(@Nullable JsonNode[] oldValues, @Nullable JsonNode[] newValues) {
        for (int i = 0; i < newValues.length; i++) {
            if (isUnavailable(newValues[i])) {
                if (!isSent(i, oldValues[i])) {
                    throw new BadRowException(
                                    "PostgreSQL left out this large value as unchanged; set REPLICA IDENTITY FULL")
                            .in(table.schema().column(i).name());
                }
                newValues[i] = oldValues[i];
            }
        }
    }

    private @Nullable BadRowException fillNew(@Nullable JsonNode[] newValues) {
        for (int i = 0; i < newValues.length; i++) {
            try {
                read(i, newValues[i], after.cell(i));
            } catch (BadRowException e) {
                return e.in(table.schema().column(i).name());
            }
        }
        return null;
    }

    /** Reads the old row, and says whether it is partial. */
    private boolean fillOld(ChangeMessage change, @Nullable JsonNode[] oldValues, @Nullable JsonNode[] newValues) {
        boolean partial = false;
        for (int i = 0; i < oldValues.length; i++) {
            String name = table.schema().column(i).name();
            boolean sent = isSent(i, oldValues[i]);
            boolean key = table.key().contains(name);
            boolean same = change.sparse() && change.before() != null && oldValues[i] == null;
            try {
                if (sent) {
                    read(i, oldValues[i], before.cell(i));
                } else if (change.kind() != RowKind.DELETE && (same || key)) {
                    read(i, newValues[i], before.cell(i));
                } else if (key) {
                    throw new BadRowException("expected the key of the deleted row, but it was not sent");
                } else {
                    before.cell(i).clear();
                }
            } catch (BadRowException e) {
                throw e.in(name);
            }
            partial |= !sent && !same;
        }
        return partial;
    }

    /** Without whole old rows, PostgreSQL sends null for the columns outside the key. */
    private boolean isSent(int column, @Nullable JsonNode old) {
        return old != null
                && !isUnavailable(old)
                && (!old.isNull() || table.schema().column(column).type().isNullable());
    }

    private @Nullable JsonNode[] columns(@Nullable JsonNode row) {
        if (row != null && !row.isObject()) {
            throw new BadRowException("expected a row, which is a JSON object", row);
        }
        return row == null ? new JsonNode[after.size()] : values.columns(row);
    }

    private boolean isUnavailable(@Nullable JsonNode value) {
        return dialect == MessageDialect.DEBEZIUM && value != null && Placeholders.isUnavailable(value);
    }

    private void read(int column, @Nullable JsonNode value, Cell into) {
        if (value == null || value.isNull()) {
            into.setNull();
        } else if (dialect == MessageDialect.CANAL && into instanceof JsonCell && value.isString()) {
            TextValues.parse(value.text(), into);
        } else if (dialect == MessageDialect.CANAL && into instanceof BytesCell cell && value.isString()) {
            cell.set(canalBytes(value.text()));
        } else if (dialect != MessageDialect.DEBEZIUM
                || !debezium.read(table.schema().column(column).name(), value, into)) {
            values.read(column, value, into);
        }
    }

    /** Canal writes each byte as the character of that number. */
    private static byte[] canalBytes(String text) {
        if (text.chars().anyMatch(character -> character > 0xFF)) {
            throw new BadRowException("expected bytes as ISO-8859-1 text, which is how Canal writes them", text);
        }
        return text.getBytes(ISO_8859_1);
    }

    private void emit(Row source, RowKind kind, boolean partial) {
        Row row = output.row();
        for (int i = 0; i < row.size(); i++) {
            row.cell(i).viewOf(source.cell(i));
        }
        row.envelope().setKind(kind);
        row.envelope().setPartial(partial);
        output.emit();
    }
}
