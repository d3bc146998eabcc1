package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;

/** Carries a value that is not null into a cell of another type, or throws a {@link BadRowException}. */
interface Conversion {
    void apply(Cell from, Cell into);
}
