package dev.cannery.jdbc.internal.dialect;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.internal.value.text.TextValues;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Writes values as PostgreSQL reads them. */
final class PostgresText {
    private PostgresText() {}

    /** The text of a cell that is not null. */
    static String format(Cell cell) {
        if (cell instanceof BytesCell bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes.array(), bytes.offset(), bytes.offset() + bytes.length());
        } else if (cell instanceof ArrayCell array) {
            StringJoiner literal = new StringJoiner(",", "{", "}");
            for (int i = 0; i < array.size(); i++) {
                Cell element = array.get(i);
                literal.add(
                        element.isNull()
                                ? "NULL"
                                : '"' + format(element).replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
            return literal.toString();
        }
        return TextValues.format(cell);
    }
}
