package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import org.jspecify.annotations.Nullable;

/**
 * One column's values in all the records of a batch, as numbers. Each kind has a short loop of its own.
 */
abstract class ColumnVector extends BatchStep {
    /** Stands for an empty cell that is null. */
    static final long NULL = WrittenForms.OTHER + 1;

    final CellReader column;
    final Cell cell;

    /** A value that fits the column, {@link #NULL}, or {@link WrittenForms#OTHER} for a cell that its reader must look at. */
    final long[] values = new long[RecordBatch.SIZE];

    /** The next column of its kind. They are chained because the JIT would unroll a loop over an array, which so few never repay. */
    @Nullable
    ColumnVector next;

    private final long least;
    private final long greatest;
    private final boolean nullable;

    /** Whether some value in the batch is {@link WrittenForms#OTHER}. */
    boolean hasOthers;

    private ColumnVector(CellReader column, long least, long greatest) {
        this.column = column;
        this.cell = column.cell;
        this.least = least;
        this.greatest = greatest;
        this.nullable = column.cell.type().isNullable();
    }

    static ColumnVector of(CellReader column) {
        Type type = column.cell.type();
        if (type.kind() == Kind.INTEGER) {
            // No written form has more than 16 digits, so the widest types need no exact bounds.
            long greatest = (1L << Math.min(Long.SIZE - 2, type.isUnsigned() ? type.bits() : type.bits() - 1)) - 1;
            return new Integers(column, type.isUnsigned() ? 0 : ~greatest, greatest);
        } else if (type.kind() == Kind.DECIMAL) {
            long limit = 1;
            for (int i = 0; i < Math.min(type.precision(), DecimalCell.COMPACT_PRECISION); i++) {
                limit *= 10;
            }
            return new Decimals(column, limit - 1);
        }
        return type.kind() == Kind.DATE ? new Dates(column) : new Timestamps(column);
    }

    /** What to keep for a cell of this length, for which {@link WrittenForms} gave this value. */
    final long checked(long value, int length) {
        if (value >= least && value <= greatest) {
            return value;
        } else if (length == 0 && nullable) {
            return NULL;
        }
        hasOthers = true;
        return WrittenForms.OTHER;
    }

    private static final class Integers extends ColumnVector {
        Integers(CellReader column, long least, long greatest) {
            super(column, least, greatest);
        }

        @Override
        void apply(RecordBatch batch) {
            hasOthers = false;
            for (int i = 0; i < batch.count; i++) {
                int edge = batch.firsts[i] + column.position;
                int from = batch.edges[edge] + 1;
                int length = batch.edges[edge + 1] - from;
                values[i] = checked(WrittenForms.integer(batch.bytes, from, length), length);
            }
        }
    }

    private static final class Decimals extends ColumnVector {
        private final int scale;

        Decimals(CellReader column, long greatest) {
            super(column, -greatest, greatest);
            scale = column.cell.type().scale();
        }

        @Override
        void apply(RecordBatch batch) {
            hasOthers = false;
            for (int i = 0; i < batch.count; i++) {
                int edge = batch.firsts[i] + column.position;
                int from = batch.edges[edge] + 1;
                int length = batch.edges[edge + 1] - from;
                values[i] = checked(WrittenForms.decimal(batch.bytes, from, length, scale), length);
            }
        }
    }

    private static final class Dates extends ColumnVector {
        Dates(CellReader column) {
            super(column, NULL + 1, Long.MAX_VALUE);
        }

        @Override
        void apply(RecordBatch batch) {
            hasOthers = false;
            for (int i = 0; i < batch.count; i++) {
                int edge = batch.firsts[i] + column.position;
                int from = batch.edges[edge] + 1;
                int length = batch.edges[edge + 1] - from;
                values[i] = checked(WrittenForms.date(batch.bytes, from, length), length);
            }
        }
    }

    private static final class Timestamps extends ColumnVector {
        Timestamps(CellReader column) {
            super(column, NULL + 1, Long.MAX_VALUE);
        }

        @Override
        void apply(RecordBatch batch) {
            hasOthers = false;
            for (int i = 0; i < batch.count; i++) {
                int edge = batch.firsts[i] + column.position;
                int from = batch.edges[edge] + 1;
                int length = batch.edges[edge + 1] - from;
                values[i] = checked(WrittenForms.timestamp(batch.bytes, from, length), length);
            }
        }
    }
}
