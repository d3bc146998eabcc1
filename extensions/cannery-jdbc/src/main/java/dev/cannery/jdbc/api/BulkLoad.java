package dev.cannery.jdbc.api;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Cell;
import java.sql.SQLException;

/** A database's own way to insert many rows, faster than statements. Writers encode in parallel; one at a time sends. */
public interface BulkLoad {
    /** Appends a row, whose cells are as {@link Fit}s gave them. */
    void encode(Cell[] cells, Buffer out);

    /** Inserts whole rows that {@link #encode} wrote. */
    void send(byte[] rows, int from, int to) throws SQLException;

    /** Called before a commit. Fails if the database may have misread what was sent since the last one. */
    default void verify() throws SQLException {}
}
