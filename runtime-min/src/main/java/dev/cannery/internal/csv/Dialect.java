package dev.cannery.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** The punctuation of a CSV file. */
final class Dialect {
    /** The quote of a file that has none. UTF-8 never holds this byte. */
    static final byte NO_QUOTE = (byte) 0xFF;

    final byte[] delimiter;
    final byte quote;

    /** What ends a record; empty if any line end does. */
    final byte[] rowDelimiter;

    Dialect(String delimiter, String quote, String rowDelimiter) {
        this.delimiter = delimiter.getBytes(UTF_8);
        this.quote = quote.isEmpty() ? NO_QUOTE : (byte) quote.charAt(0);
        this.rowDelimiter = rowDelimiter.getBytes(UTF_8);
    }

    /** A delimiter as an option gives it: {@code \t}, {@code \r} and {@code \n} work without YAML's double quotes too. */
    static String unescape(String option) {
        return option.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n");
    }

    /** What is wrong with a delimiter beside this quote, or null. */
    static @Nullable String problem(String delimiter, String quote, String rowDelimiter) {
        if (delimiter.isEmpty()) {
            return "the delimiter cannot be empty";
        } else if (!quote.isEmpty() && delimiter.contains(quote)) {
            return "the delimiter cannot hold the quote";
        } else if (rowDelimiter.isEmpty()
                ? delimiter.contains("\n") || delimiter.contains("\r")
                : delimiter.contains(rowDelimiter)) {
            return "the delimiter cannot hold what ends a record";
        }
        return null;
    }

    /** Whether single bytes make up all the punctuation, so that it can be found a word at a time. */
    boolean isSimple() {
        return delimiter.length == 1 && rowDelimiter.length == 0;
    }

    boolean hasDelimiter(char character) {
        return delimiter.length == 1 && delimiter[0] == character;
    }
}
