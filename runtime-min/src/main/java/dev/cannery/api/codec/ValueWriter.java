package dev.cannery.api.codec;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;

/** Appends values of one type to a buffer. Get one from {@link Codecs}, once for each column. */
@FunctionalInterface
public interface ValueWriter {
    /** Appends a cell's value. The method that made the writer says whether it may be null. */
    void write(Cell cell, Buffer out);
}
