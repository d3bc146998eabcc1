package dev.cannery.api.codec;

import dev.cannery.api.data.Cell;

/**
 * Reads values of one type from well-formed UTF-8, on one thread. Get one from {@link Codecs}, once for each column.
 * A cell may borrow the bytes, or the parser's own until its next call.
 */
@FunctionalInterface
public interface ValueParser {
    /**
     * Fills a cell. As in an unquoted CSV cell, empty text and each of {@code null_values} are null.
     *
     * @throws dev.cannery.api.data.BadRowException if the cell cannot hold the value exactly
     */
    void parse(byte[] bytes, int from, int to, Cell into);

    /** As {@link #parse}, for text that is known to be a value: a column of text or bytes never gets null. */
    default void parseQuoted(byte[] bytes, int from, int to, Cell into) {
        parse(bytes, from, to, into);
    }
}
