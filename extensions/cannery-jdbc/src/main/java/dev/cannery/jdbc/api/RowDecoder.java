package dev.cannery.jdbc.api;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Fills rows with a table's fetched values, gives them their origins, and reports those that do not fit. For one thread. */
public final class RowDecoder {
    private final Codecs codecs;
    private final String name;
    private final Schema schema;
    private final int[] key;
    private final SourceOutputs outputs;
    private final RunContext context;

    /** @param key the positions of the columns that name a row in its origin; with none it goes by its number */
    public RowDecoder(String name, Schema schema, int[] key, SourceOutputs outputs, RunContext context) {
        this.codecs = Codecs.of(context);
        this.name = name;
        this.schema = schema;
        this.key = key;
        this.outputs = outputs;
        this.context = context;
    }

    /**
     * Fills a row, or reports it as bad and gives false.
     *
     * @param sent for each column whether it has a value, or null if all have
     */
    public boolean fill(Row row, @Nullable Object[] values, boolean @Nullable [] sent, long number) {
        int at = 0;
        try {
            for (; at < row.size(); at++) {
                if (sent != null && !sent[at]) {
                    row.cell(at).clear();
                    continue;
                }
                Fetched.decode(values[at], row.cell(at), codecs);
                if (values[at] instanceof Fetched.ZeroDate && row.cell(at).isNull()) {
                    context.count("zero dates read as null", 1);
                }
            }
        } catch (BadRowException e) {
            outputs.reject(origin(values, number), e.in(row.schema().column(at).name()), json(values));
            return false;
        }
        if (key.length == 0) {
            row.envelope().setOrigin(name, number);
        } else if (key.length == 1 && row.cell(key[0]) instanceof IntegerCell id && !id.isNull() && id.get() >= 0) {
            row.envelope().setOrigin(name, id.get());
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
            parts.add(value == null ? "null" : Fetched.text(value, codecs));
        }
        return name + ":" + parts;
    }

    /** A row that does not fit its types, as an object of text. */
    private String json(@Nullable Object[] values) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = 0; i < schema.size(); i++) {
            Column column = schema.column(i);
            Object value = values[i];
            members.add(codecs.toJson(column.name()) + ":"
                    + (value == null
                            ? "null"
                            : codecs.toJson(column.sensitive() ? "***" : Fetched.text(value, codecs))));
        }
        return members.toString();
    }
}
