package dev.cannery.internal.format.csv;

import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import org.jspecify.annotations.Nullable;

/** Some columns that are filled together from the record on show. Each kind has a chain, and a loop that never asks what it holds. */
final class ColumnSet {
    private final RawRecord record;
    private final byte quote;
    private @Nullable ColumnVector integers, decimals, dates, timestamps;
    private @Nullable CellReader texts, others;

    ColumnSet(RawRecord record, byte quote) {
        this.record = record;
        this.quote = quote;
    }

    void addText(CellReader column) {
        column.next = texts;
        texts = column;
    }

    /** Adds a column that only its reader can parse. */
    void addOther(CellReader column) {
        column.next = others;
        others = column;
    }

    void add(ColumnVector vector) {
        Kind kind = vector.cell.type().kind();
        if (kind == Kind.INTEGER) {
            vector.next = integers;
            integers = vector;
        } else if (kind == Kind.DECIMAL) {
            vector.next = decimals;
            decimals = vector;
        } else if (kind == Kind.DATE) {
            vector.next = dates;
            dates = vector;
        } else {
            vector.next = timestamps;
            timestamps = vector;
        }
    }

    /** @throws BadRowException for some bad cell, which need not be the first */
    void fill() {
        int number = record.number;
        for (ColumnVector vector = integers; vector != null; vector = vector.next) {
            long value = vector.values[number];
            if (value > ColumnVector.NULL) {
                ((IntegerCell) vector.cell).set(value);
            } else {
                fillOther(vector.column, value);
            }
        }
        for (ColumnVector vector = decimals; vector != null; vector = vector.next) {
            long value = vector.values[number];
            if (value > ColumnVector.NULL) {
                ((DecimalCell) vector.cell).setUnscaled(value);
            } else {
                fillOther(vector.column, value);
            }
        }
        for (ColumnVector vector = dates; vector != null; vector = vector.next) {
            long value = vector.values[number];
            if (value > ColumnVector.NULL) {
                ((DateCell) vector.cell).setEpochDay(value);
            } else {
                fillOther(vector.column, value);
            }
        }
        for (ColumnVector vector = timestamps; vector != null; vector = vector.next) {
            long value = vector.values[number];
            if (value > ColumnVector.NULL) {
                ((TimestampCell) vector.cell).set(value, 0);
            } else {
                fillOther(vector.column, value);
            }
        }
        if (texts != null) {
            fillTexts();
        }
        for (CellReader column = others; column != null; column = column.next) {
            column.read(record.bytes, record.start(column.position), record.end(column.position));
        }
    }

    private void fillTexts() {
        byte[] bytes = record.bytes;
        int[] edges = record.edges;
        int first = record.first;
        boolean mayBeQuoted = record.mayBeQuoted;
        for (CellReader column = texts; column != null; column = column.next) {
            int from = edges[first + column.position] + 1;
            int to = edges[first + column.position + 1];
            if (mayBeQuoted && bytes[from] == quote) {
                column.read(bytes, from, to);
            } else if (column.mayBeNullValue(to - from)) {
                read(column);
            } else {
                ((TextCell) column.cell).viewOrNull(bytes, from, to - from);
            }
        }
    }

    private void fillOther(CellReader column, long value) {
        if (value == ColumnVector.NULL) {
            column.cell.clear();
        } else {
            read(column);
        }
    }

    /** Reads a cell that may not be in its written form. */
    void read(CellReader column) {
        int from = record.start(column.position);
        int to = record.end(column.position);
        if (from == to) {
            column.cell.setNull();
        } else {
            column.read(record.bytes, from, to);
            record.irregular |= RawRecord.bit(column.position);
        }
    }
}
