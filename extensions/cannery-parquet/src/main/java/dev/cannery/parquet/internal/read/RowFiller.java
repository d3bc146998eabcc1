package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TimestampCell;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fills the cells of the columns whose vectors lie in their {@link Domain}, so that no cell can refuse. Each common kind of
 * cell has a loop of its own, in which the JIT sees one class and makes no call.
 */
final class RowFiller {
    private final List<Link<?>> links = new ArrayList<>();
    private @Nullable Link<SliceCell> slices;
    private @Nullable Link<IntegerCell> integers;
    private @Nullable Link<DecimalCell> decimals;
    private @Nullable Link<TimestampCell> timestamps;
    private @Nullable Link<DoubleCell> doubles;
    private @Nullable Link<Cell> others;

    /** One column, in a chain. The JIT would unroll a loop over an array, which so few rounds never repay. */
    private static final class Link<C extends Cell> {
        final ColumnVector vector;
        final Scalar scalar;
        final C cell;
        final @Nullable Link<C> next;

        /** The current batch's. A column that is in no group has a value where its level is not 0. */
        long[] values = {};

        int @Nullable [] definitions;

        /** The array of all the batch's slices, if there is one and an empty slice can only mean null. */
        byte @Nullable [] bytes;

        Link(ColumnVector vector, C cell, @Nullable Link<C> next) {
            this.vector = vector;
            this.scalar = vector.leaf.scalar();
            this.cell = cell;
            this.next = next;
        }

        /** Empties the cell if the row has no value. */
        boolean hasValue(int row) {
            if (definitions == null || definitions[row] != 0) {
                return true;
            }
            cell.clear();
            return false;
        }
    }

    void add(ColumnVector vector, Cell cell) {
        if (cell instanceof SliceCell slice) {
            slices = link(vector, slice, slices);
        } else if (cell instanceof IntegerCell integer) {
            integers = link(vector, integer, integers);
        } else if (cell instanceof DecimalCell decimal) {
            decimals = link(vector, decimal, decimals);
        } else if (cell instanceof TimestampCell timestamp) {
            timestamps = link(vector, timestamp, timestamps);
        } else if (cell instanceof DoubleCell number && vector.leaf.width() == Long.BYTES) {
            doubles = link(vector, number, doubles);
        } else {
            others = link(vector, cell, others);
        }
    }

    private <C extends Cell> Link<C> link(ColumnVector vector, C cell, @Nullable Link<C> next) {
        Link<C> link = new Link<>(vector, cell, next);
        links.add(link);
        return link;
    }

    /** Starts on what the vectors now hold. */
    void beginBatch() {
        for (Link<?> link : links) {
            link.values = link.vector.values;
            link.definitions = link.vector.hasGaps ? link.vector.definitions : null;
            link.bytes = link.vector.hasEmptySlices() ? null : link.vector.onlyArray();
        }
    }

    void fill(int row) {
        fillSlices(row);
        for (Link<IntegerCell> link = integers; link != null; link = link.next) {
            if (link.hasValue(row)) {
                link.cell.set(link.values[row]);
            }
        }
        for (Link<DecimalCell> link = decimals; link != null; link = link.next) {
            if (link.hasValue(row)) {
                link.cell.setUnscaled(link.values[row]);
            }
        }
        for (Link<TimestampCell> link = timestamps; link != null; link = link.next) {
            if (link.hasValue(row)) {
                Scalar.timestamp(link.values[row], link.scalar.resolution(), link.cell);
            }
        }
        for (Link<DoubleCell> link = doubles; link != null; link = link.next) {
            if (link.hasValue(row)) {
                link.cell.set(Double.longBitsToDouble(link.values[row]));
            }
        }
        for (Link<Cell> link = others; link != null; link = link.next) {
            if (link.hasValue(row)) {
                link.scalar.decode(link.values[row], link.cell);
            }
        }
    }

    /** Nulls are not predictable, so the usual case has no branch for them. */
    private void fillSlices(int row) {
        for (Link<SliceCell> link = slices; link != null; link = link.next) {
            long slice = link.values[row];
            if (link.bytes != null) {
                link.cell.viewOrNull(link.bytes, ColumnVector.offset(slice), ColumnVector.length(slice));
            } else if (link.hasValue(row)) {
                link.cell.view(link.vector.array(slice), ColumnVector.offset(slice), ColumnVector.length(slice));
            }
        }
    }
}
