package dev.cannery.internal.value;

import dev.cannery.api.codec.ValueWriter;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;

/** A writer of one kind of value. A loop over columns calls it as a class, which is faster than as an interface. */
public abstract class KindWriter implements ValueWriter {
    @Override
    public abstract void write(Cell cell, Buffer out);
}
