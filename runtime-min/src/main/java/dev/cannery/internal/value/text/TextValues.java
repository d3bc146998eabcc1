package dev.cannery.internal.value.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.ScalarText;
import dev.cannery.internal.value.TextParser;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonValues;
import dev.cannery.internal.value.json.NestedValues;

/** Values as the text of CSV cells, with no options and no quoting. */
public final class TextValues {

    private static final ThreadLocal<TextParser> SCALARS = ThreadLocal.withInitial(() -> TextRules.DEFAULT.parser());

    private TextValues() {}

    /** A parser for one column of any type, for one thread. */
    public static TextParser parser(TextRules rules, String column, Type type) {
        return type.kind().isNested() ? NestedValues.parser(type, rules.parser(column)) : rules.parser(column);
    }

    /** Reads text as a quoted cell is read, so empty text is null only outside columns of text and bytes. */
    public static void parse(String text, Cell into) {
        if (into instanceof TextCell cell) {
            cell.set(text);
        } else {
            byte[] bytes = text.getBytes(UTF_8);
            parse(bytes, 0, bytes.length, into);
        }
    }

    /** As {@link #parse(String, Cell)}, from UTF-8. The cell may borrow the bytes. */
    public static void parse(byte[] bytes, int from, int to, Cell into) {
        // A nested value may borrow its parser's buffers, so it gets a parser of its own.
        TextParser parser = into.type().kind().isNested()
                ? NestedValues.parser(into.type(), TextRules.DEFAULT.parser())
                : SCALARS.get();
        parser.parseQuoted(bytes, from, to, into);
    }

    /** The text of a cell that is not null. */
    public static String format(Cell cell) {
        Buffer out = new Buffer(32);
        write(cell, out);
        return out.toString();
    }

    /** A double as JavaScript writes it. */
    public static String format(double value) {
        Buffer out = new Buffer(32);
        ScalarText.write(value, out);
        return out.toString();
    }

    /** Appends the text of a cell that is not null. */
    public static void write(Cell cell, Buffer out) {
        write(cell, ' ', out);
    }

    /** As {@link #write(Cell, Buffer)}, with the character that stands between a timestamp's date and time. */
    public static void write(Cell cell, char separator, Buffer out) {
        if (cell.type().kind().isNested()) {
            JsonValues.write(cell, out);
        } else {
            ScalarText.write(cell, separator, out);
        }
    }
}
