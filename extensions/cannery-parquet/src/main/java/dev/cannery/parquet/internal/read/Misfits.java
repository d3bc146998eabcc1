package dev.cannery.parquet.internal.read;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.run.SourceOutputs;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The values of the current row that their cells refused, kept so that a reject can show the row as the file has it. */
final class Misfits {
    private final IdentityHashMap<Cell, String> refused = new IdentityHashMap<>();
    private final List<BadRowException> causes = new ArrayList<>();
    private final Codecs codecs;

    Misfits(Codecs codecs) {
        this.codecs = codecs;
    }

    void add(BadRowException cause, Cell cell, String json) {
        causes.add(cause);
        show(cell, json);
    }

    /** Has {@link #json} show this in place of a cell, once. */
    void show(Cell cell, String json) {
        refused.put(cell, json);
    }

    int count() {
        return causes.size();
    }

    /** Rejects the row for its first misfit, and is then ready for the next. */
    void report(Row row, SourceOutputs outputs) {
        String text = object(row.schema().columns(), row::cell);
        BadRowException first = causes.get(0);
        causes.clear();
        refused.clear();
        outputs.reject(row.envelope().origin(), first, text);
    }

    String json(Cell cell) {
        String shown = refused.remove(cell);
        if (shown != null) {
            return shown;
        } else if (cell.isNull()) {
            return "null";
        } else if (cell instanceof StructCell struct) {
            return object(cell.type().fields(), struct::field);
        } else if (cell instanceof ArrayCell array) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            for (int i = 0; i < array.size(); i++) {
                elements.add(json(array.get(i)));
            }
            return elements.toString();
        } else if (cell instanceof MapCell map) {
            StringJoiner entries = new StringJoiner(",", "{", "}");
            for (int i = 0; i < map.size(); i++) {
                String key = json(map.key(i));
                entries.add((key.startsWith("\"") ? key : quote(key)) + ":" + json(map.value(i)));
            }
            return entries.toString();
        }
        return codecs.toJson(cell);
    }

    private String object(List<Column> columns, IntFunction<Cell> cells) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            members.add(quote(column.name()) + ":" + (column.sensitive() ? quote("***") : json(cells.apply(i))));
        }
        return members.toString();
    }

    String quote(@Nullable String text) {
        return text == null ? "null" : codecs.toJson(text);
    }
}
