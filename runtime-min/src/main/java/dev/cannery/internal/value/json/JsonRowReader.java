package dev.cannery.internal.value.json;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.RunContext;
import dev.cannery.internal.value.TextRules;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as the rows of a schema, for one thread. Cells may borrow the bytes, which must be UTF-8. */
public final class JsonRowReader {

    private final JsonLayout layout;
    private final ObjectScanner scanner;
    private final Cell[] cells;
    private final Set<String> undeclared = new LinkedHashSet<>();
    private int noted;

    public JsonRowReader(Row row, TextRules rules) {
        this(row, rules, false);
    }

    public JsonRowReader(Row row, TextRules rules, boolean oneLine) {
        layout = JsonLayout.ofRows(row.schema(), rules, undeclared);
        scanner = new ObjectScanner(layout, oneLine);
        cells = new Cell[row.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = row.cell(i);
        }
    }

    /** Fills the row from one object, or throws a {@link BadRowException}. */
    public void read(byte[] bytes, int from, int to) {
        int after = scan(bytes, from, to);
        if (after == JsonSyntax.ODD || JsonSyntax.space(bytes, after, to, false) != to) {
            JacksonReader.read(bytes, from, to, layout, cells);
        }
    }

    /** Tries the quick path on the object that starts here, whose end is not yet known. */
    public int scan(byte[] bytes, int from, int limit) {
        return scanner.readRow(bytes, from, limit, cells);
    }

    /** An object's values by column, for a caller that must tell an absent key, which is null here, from a null value. */
    public @Nullable JsonNode[] columns(JsonNode object) {
        @Nullable JsonNode[] values = new JsonNode[cells.length];
        for (JsonNode member : object.children()) {
            int column = layout.find(member.key());
            boolean yields = column != JsonLayout.UNDECLARED
                    && !member.key().equals(layout.name(column))
                    && object.member(layout.name(column)) != null;
            if (column == JsonLayout.UNDECLARED || yields) {
                layout.noteUndeclared(member.key());
            } else if (values[column] != null) {
                throw JsonLayout.repeatedKey().in(layout.name(column));
            } else {
                values[column] = member;
            }
        }
        return values;
    }

    /** Reads one of those values into a cell of its column's type. */
    public void read(int column, JsonNode value, Cell into) {
        if (!scanner.field(column).readAll(value.bytes, value.from, value.to, into)) {
            JacksonReader.read(value.bytes, value.from, value.to, layout.parts[column], into);
        }
    }

    /** Names in the summary the keys that were met and not declared. */
    public void noteUndeclared(RunContext context) {
        if (undeclared.size() > noted) {
            noted = undeclared.size();
            for (String key : undeclared) {
                context.note("undeclared key ignored: ".concat(key));
            }
            if (noted == JsonLayout.MAX_UNDECLARED) {
                context.note("there may be more undeclared keys");
            }
        }
    }
}
