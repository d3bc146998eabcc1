package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.parquet.internal.Resolution;
import java.util.Arrays;

/**
 * Fills the cells of the columns whose vectors lie in their {@link Domain}, so that no cell can refuse. Each common kind of
 * cell has a loop of its own, in which the JIT sees one class and makes no call.
 */
final class RowFiller {
    private Slices[] slices = {};
    private Integers[] integers = {};
    private Decimals[] decimals = {};
    private Timestamps[] timestamps = {};
    private Others[] others = {};

    void add(ColumnVector vector, Cell cell) {
        if (cell instanceof SliceCell slice) {
            slices = with(slices, new Slices(vector, slice));
        } else if (cell instanceof IntegerCell integer) {
            integers = with(integers, new Integers(vector, integer));
        } else if (cell instanceof DecimalCell decimal) {
            decimals = with(decimals, new Decimals(vector, decimal));
        } else if (cell instanceof TimestampCell timestamp) {
            timestamps = with(
                    timestamps,
                    new Timestamps(vector, timestamp, vector.leaf.scalar().resolution()));
        } else {
            others = with(others, new Others(vector, cell, vector.leaf.scalar()));
        }
    }

    private static <T> T[] with(T[] all, T one) {
        T[] longer = Arrays.copyOf(all, all.length + 1);
        longer[all.length] = one;
        return longer;
    }

    void fill(int row) {
        fillSlices(row);
        fillIntegers(row);
        fillDecimals(row);
        fillTimestamps(row);
        fillOthers(row);
    }

    private void fillSlices(int row) {
        for (Slices column : slices) {
            ColumnVector vector = column.vector;
            if (vector.hasValue(row)) {
                long slice = vector.values[row];
                column.cell.view(vector.array(slice), ColumnVector.offset(slice), ColumnVector.length(slice));
            } else {
                column.cell.clear();
            }
        }
    }

    private void fillIntegers(int row) {
        for (Integers column : integers) {
            if (column.vector.hasValue(row)) {
                column.cell.set(column.vector.values[row]);
            } else {
                column.cell.clear();
            }
        }
    }

    private void fillDecimals(int row) {
        for (Decimals column : decimals) {
            if (column.vector.hasValue(row)) {
                column.cell.setUnscaled(column.vector.values[row]);
            } else {
                column.cell.clear();
            }
        }
    }

    private void fillTimestamps(int row) {
        for (Timestamps column : timestamps) {
            if (column.vector.hasValue(row)) {
                Scalar.timestamp(column.vector.values[row], column.resolution, column.cell);
            } else {
                column.cell.clear();
            }
        }
    }

    private void fillOthers(int row) {
        for (Others column : others) {
            if (column.vector.hasValue(row)) {
                column.scalar.decode(column.vector.values[row], column.cell);
            } else {
                column.cell.clear();
            }
        }
    }

    private record Slices(ColumnVector vector, SliceCell cell) {}

    private record Integers(ColumnVector vector, IntegerCell cell) {}

    private record Decimals(ColumnVector vector, DecimalCell cell) {}

    private record Timestamps(ColumnVector vector, TimestampCell cell, Resolution resolution) {}

    private record Others(ColumnVector vector, Cell cell, Scalar scalar) {}
}
