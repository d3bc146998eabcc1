package dev.cannery.codegen.internal.tools.edit;

/** New text, whose lines end in LF, for a stretch of the old. */
record Splice(int from, int to, String replacement) {
    static Splice at(int offset, String inserted) {
        return new Splice(offset, offset, inserted);
    }

    /** The new lines end as the first of the text does. */
    String applyTo(String text) {
        String lineEnd = text.startsWith("\r", TextLines.end(text, 0)) ? "\r\n" : "\n";
        return text.substring(0, from) + replacement.replace("\n", lineEnd) + text.substring(to);
    }
}
