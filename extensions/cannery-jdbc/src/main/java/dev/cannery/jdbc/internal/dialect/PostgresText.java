package dev.cannery.jdbc.internal.dialect;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Writes values as PostgreSQL reads them. */
final class PostgresText {
    private PostgresText() {}

    /** The text of a cell that is not null. */
    static String format(Cell cell, Codecs codecs) {
        if (cell instanceof BytesCell bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes.array(), bytes.offset(), bytes.offset() + bytes.length());
        } else if (cell instanceof ArrayCell array) {
            StringJoiner literal = new StringJoiner(",", "{", "}");
            for (int i = 0; i < array.size(); i++) {
                Cell element = array.get(i);
                literal.add(
                        element.isNull()
                                ? "NULL"
                                : '"'
                                        + format(element, codecs)
                                                .replace("\\", "\\\\")
                                                .replace("\"", "\\\"")
                                        + '"');
            }
            return literal.toString();
        }
        return codecs.toText(cell);
    }
}
