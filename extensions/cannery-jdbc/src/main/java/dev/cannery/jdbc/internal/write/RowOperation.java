package dev.cannery.jdbc.internal.write;

import java.sql.SQLException;

/** Does one thing with each of a run of pending rows, in order. */
@FunctionalInterface
interface RowOperation {
    void apply(Pending rows, int from, int to) throws SQLException;
}
