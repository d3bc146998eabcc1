package dev.cannery.internal.change;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.JsonCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.json.JsonNode;
import dev.cannery.internal.json.Rejects;
import dev.cannery.internal.json.RowReader;
import dev.cannery.internal.text.TextRules;
import dev.cannery.internal.text.TextValues;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns change messages into the rows of one table, for one thread. */
public final class ChangeReader {
    private final Dialect dialect;
    private final Table table;
    private final Output output;
    private final Rejects rejects;
    private final Row before;
    private final Row after;
    private final RowReader values;
    private final DebeziumValues debezium;

    public ChangeReader(Dialect dialect, Table table, TextRules rules, SourceOutputs outputs) {
        this.dialect = dialect;
        this.table = table;
        output = outputs.table(0);
        rejects = new Rejects(table.schema(), outputs);
        before = new Row(table.schema());
        after = new Row(table.schema());
        values = new RowReader(after, rules);
        debezium = new DebeziumValues(rules);
    }

    /**
     * Emits or rejects the changes in one message of well-formed UTF-8. Either both rows of an update come out or
     * neither does.
     *
     * @param received the event time of a change that states none
     */
    public void read(byte[] bytes, int from, int to, String place, long position, @Nullable Instant received) {
        Envelope envelope = output.row().envelope();
        envelope.setOrigin(place, position);
        List<Change> changes;
        try {
            JsonNode message = JsonNode.parse(bytes, from, to);
            changes = Change.of(dialect, message);
            debezium.describe(message.find("schema"));
        } catch (BadRowException e) {
            rejects.report(envelope.origin(), e, bytes, from, to);
            return;
        } catch (RunException e) {
            throw new RunException(envelope.origin() + ": " + e.getMessage(), e);
        }
        for (Change change : changes) {
            boolean partial;
            try {
                partial = fill(change);
            } catch (BadRowException e) {
                rejects.report(envelope.origin(), e, bytes, from, to);
                continue;
            }
            envelope.setEventTime(change.time() != null ? change.time() : received);
            if (change.kind() != RowKind.INSERT) {
                emit(before, change.kind() == RowKind.DELETE ? RowKind.DELETE : RowKind.UPDATE_BEFORE, partial);
            }
            if (change.kind() != RowKind.DELETE) {
                emit(after, change.kind(), false);
            }
        }
    }

    /** Names in the summary the keys of rows that were met and not declared. */
    public void noteUndeclared(RunContext context) {
        values.noteUndeclared(context);
    }

    /** Reads a change's rows, and says whether the old one is partial. */
    private boolean fill(Change change) {
        boolean delete = change.kind() == RowKind.DELETE;
        if (!delete && change.after() == null) {
            throw new BadRowException("expected the change's new row, but it has none");
        }
        @Nullable JsonNode[] newValues = columns(change.after());
        @Nullable JsonNode[] oldValues = columns(change.kind() == RowKind.INSERT ? null : change.before());
        boolean partial = false;
        for (int i = 0; i < newValues.length; i++) {
            Column column = table.schema().column(i);
            try {
                JsonNode old = oldValues[i];
                // Without whole old rows, PostgreSQL sends null for the columns outside the key.
                boolean sent = old != null
                        && !isUnavailable(old)
                        && (!old.isNull() || column.type().isNullable());
                if (!delete) {
                    read(i, isUnavailable(newValues[i]) ? unchanged(sent ? old : null) : newValues[i], after.cell(i));
                }
                boolean key = table.key().contains(column.name());
                boolean same = change.sparse() && change.before() != null && old == null;
                if (sent) {
                    read(i, old, before.cell(i));
                } else if (!delete && (same || key)) {
                    before.cell(i).viewOf(after.cell(i));
                } else if (key) {
                    throw new BadRowException("expected the key of the deleted row, but it was not sent");
                } else {
                    before.cell(i).clear();
                }
                partial |= !sent && !same;
            } catch (BadRowException e) {
                throw e.in(column.name());
            }
        }
        return partial;
    }

    private @Nullable JsonNode[] columns(@Nullable JsonNode row) {
        if (row != null && !row.isObject()) {
            throw new BadRowException("expected a row, which is a JSON object", row);
        }
        return row == null ? new JsonNode[after.size()] : values.columns(row);
    }

    private boolean isUnavailable(@Nullable JsonNode value) {
        return dialect == Dialect.DEBEZIUM && value != null && DebeziumValues.isUnavailable(value);
    }

    private static JsonNode unchanged(@Nullable JsonNode old) {
        if (old == null) {
            throw new BadRowException("PostgreSQL left out this large value as unchanged; set REPLICA IDENTITY FULL");
        }
        return old;
    }

    private void read(int column, @Nullable JsonNode value, Cell into) {
        if (value == null || value.isNull()) {
            into.setNull();
        } else if (dialect == Dialect.CANAL && into instanceof JsonCell && value.isString()) {
            TextValues.parse(value.text(), into);
        } else if (dialect != Dialect.DEBEZIUM
                || !debezium.read(table.schema().column(column).name(), value, into)) {
            values.read(column, value, into);
        }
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
