package dev.cannery.jdbc.internal.read;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.json.JsonStrings;
import dev.cannery.internal.text.Buffer;
import dev.cannery.jdbc.internal.database.Fetched;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Turns one relation's fetched values into rows, for one thread. */
final class Emitter {
    private final Relation relation;
    private final int[] key;
    private final SourceOutputs outputs;
    private final Output output;
    private final RunContext context;

    Emitter(Relation relation, SourceOutputs outputs, RunContext context) {
        this.relation = relation;
        this.key = relation.key();
        this.outputs = outputs;
        this.output = outputs.table(relation.index);
        this.context = context;
    }

    void emit(Cursor.Batch batch) {
        long number = batch.firstNumber();
        for (@Nullable Object[] values : batch.rows()) {
            if (fill(values, number++)) {
                output.emit();
            }
        }
    }

    private boolean fill(@Nullable Object[] values, long number) {
        Row row = output.row();
        int at = 0;
        try {
            for (; at < row.size(); at++) {
                Fetched.decode(values[at], row.cell(at));
                if (values[at] instanceof Fetched.ZeroDate && row.cell(at).isNull()) {
                    context.count("zero dates read as null", 1);
                }
            }
        } catch (BadRowException e) {
            outputs.reject(origin(values, number), e.in(row.schema().column(at).name()), json(values));
            return false;
        }
        if (key.length == 0) {
            row.envelope().setOrigin(relation.name, number);
        } else if (key.length == 1 && row.cell(key[0]) instanceof IntegerCell id && !id.isNull() && id.get() >= 0) {
            row.envelope().setOrigin(relation.name, id.get());
        } else {
            row.envelope().setOrigin(origin(values, number), Envelope.NO_POSITION);
        }
        return true;
    }

    /** {@code table:key}. A row that has no key, or a sensitive one, goes by its number in the result. */
    private String origin(@Nullable Object[] values, long number) {
        StringJoiner parts = new StringJoiner(",").setEmptyValue(Long.toString(number));
        for (int position : key) {
            Object value = values[position];
            parts.add(value == null ? "null" : Fetched.text(value));
        }
        return relation.name + ":" + parts;
    }

    /** A row that does not fit its types, as an object of text. */
    private String json(@Nullable Object[] values) {
        Buffer out = new Buffer(256);
        for (int i = 0; i < relation.table.schema().size(); i++) {
            Column column = relation.table.schema().column(i);
            Object value = values[i];
            out.append(i == 0 ? '{' : ',');
            JsonStrings.write(column.name(), out);
            out.append(':');
            if (value == null) {
                out.append("null");
            } else {
                JsonStrings.write(column.sensitive() ? "***" : Fetched.text(value), out);
            }
        }
        out.append('}');
        return out.toString();
    }
}
