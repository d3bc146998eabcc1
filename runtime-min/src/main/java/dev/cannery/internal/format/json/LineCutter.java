package dev.cannery.internal.format.json;

import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.Survey;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.value.Words;
import dev.cannery.internal.value.json.JsonSyntax;

/** Cuts a file that has a record on each line. A line ends with LF, CR LF or CR. */
public final class LineCutter implements TextInputFormat.Cutter {
    private final Survey survey = new Survey();
    private long line = 1;

    @Override
    public int cut(Chunk chunk, boolean last) {
        byte[] bytes = chunk.bytes();
        int end = chunk.end();
        if (!last) {
            end -= end > chunk.start() && bytes[end - 1] == '\r' ? 1 : 0; // Its LF may be still to come.
            while (end > chunk.start() && bytes[end - 1] != '\n' && bytes[end - 1] != '\r') {
                end--;
            }
        }
        survey.of(bytes, chunk.start(), end, (byte) '"');
        line += survey.lines();
        return end;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public String whyEndless() {
        return "if the file is one JSON array, its format is json";
    }

    /** The place of the first line end, or {@code to}. */
    public static int lineEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return at;
    }

    /** The start of the line after one that ends here. */
    public static int nextLine(byte[] bytes, int lineEnd, int to) {
        return lineEnd + 1 < to && bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n' ? lineEnd + 2 : lineEnd + 1;
    }

    public static boolean isBlank(byte[] bytes, int from, int to) {
        return JsonSyntax.space(bytes, from, to, false) == to;
    }

    /** The number of line ends between two places, neither of which splits a CR LF. */
    static int count(byte[] bytes, int from, int to) {
        return Words.countLines(bytes, from, to, to);
    }
}
