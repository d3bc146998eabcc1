package dev.cannery.api.run;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;

/**
 * Where a keyed transform keeps all its state. Ask for its parts in the constructor; during each call they hold what
 * was put there under the current key, and nothing under a new one. A single copy has a store too, with one key.
 */
public interface StateStore {
    /** Cells to read and write at will. Fill them with copies: a view of an input's cell does not outlive its row. */
    Row values(Schema schema);

    /** A list for rows that appear in these cells, which may be an input's. It may outgrow memory. */
    HeldRows rows(Row cells);
}
