package dev.cannery.internal.format.csv;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Output;
import dev.cannery.internal.file.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fills a row's cells from the records of a batch. Numbers and times are parsed for the whole batch first; those of a column
 * that nothing reads then need no further look. A cell that is not in its written form goes to its {@link CellReader}.
 */
final class RowFiller {
    private final RawRecord record;
    private final byte quote;
    private final ColumnVector[] vectors;
    private final ColumnVector[] unused;

    /** Those of the unused columns that have a cell in this batch which may be bad. */
    private final ColumnVector[] doubtful;

    private int doubtfulCount;

    /** The heads of the chains of the columns that are filled, by kind. */
    private @Nullable ColumnVector integers, decimals, dates, timestamps;

    private @Nullable CellReader texts, others;

    RowFiller(CsvReading reading, Header header, CellReader[] columns, Output output, RawRecord record) {
        this.record = record;
        this.quote = header.dialect.quote;
        List<ColumnVector> all = new ArrayList<>();
        List<ColumnVector> onlyChecked = new ArrayList<>();
        record.neverRegular = 0;
        for (int i = columns.length - 1; i >= 0; i--) {
            Column column = reading.schema.column(i);
            if (!hasWrittenForm(column, reading.options, header.dialect)) {
                record.neverRegular |= RawRecord.bit(columns[i].position);
                others = chain(columns[i], others);
            } else if (column.type().kind() != Kind.STRING) {
                ColumnVector vector = ColumnVector.of(columns[i]);
                all.add(vector);
                if (output.isUsed(i)) {
                    chain(vector, column.type().kind());
                } else {
                    onlyChecked.add(vector);
                }
            } else if (output.isUsed(i) || !column.type().equals(Type.STRING)) {
                // Any text fits a plain string, so one that nothing reads needs no look.
                texts = chain(columns[i], texts);
            }
        }
        vectors = all.toArray(new ColumnVector[0]);
        unused = onlyChecked.toArray(new ColumnVector[0]);
        doubtful = new ColumnVector[unused.length];
    }

    private static CellReader chain(CellReader column, @Nullable CellReader rest) {
        column.next = rest;
        return column;
    }

    private void chain(ColumnVector vector, Kind kind) {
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

    /** Whether a column's kind has a form that is read here, and no option gives that form another meaning. */
    private static boolean hasWrittenForm(Column column, ReadOptions options, CsvDialect dialect) {
        Type type = column.type();
        if ((type.kind() != Kind.STRING && mayHideNull(options))
                || options.text().formats().orElse(Map.of()).containsKey(column.name())) {
            return false;
        } else if (type.kind() == Kind.DECIMAL) {
            String mark = options.text().decimalMark().orElse(dialect.hasDelimiter(';') ? "," : ".");
            return mark.equals(".") && type.scale() > 0 && type.scale() <= WrittenForms.MOST_SCALE;
        }
        return type.kind() == Kind.STRING
                || type.kind() == Kind.INTEGER
                || (type.kind() == Kind.DATE && options.text().dateFormat().isEmpty())
                || (type.kind() == Kind.TIMESTAMP
                        && options.text().timestampFormat().isEmpty());
    }

    /** Whether one of {@code null_values} may be the written form of a value that is not text, which always ends in a digit. */
    private static boolean mayHideNull(ReadOptions options) {
        for (String value : options.text().nullValues().orElse(List.of())) {
            if (!value.isEmpty() && Character.isDigit(value.charAt(value.length() - 1))) {
                return true;
            }
        }
        return false;
    }

    void parse(RecordBatch batch) {
        for (ColumnVector vector : vectors) {
            vector.hasOthers = false;
            vector.parse(batch);
        }
        doubtfulCount = 0;
        for (ColumnVector vector : unused) {
            if (vector.hasOthers) {
                doubtful[doubtfulCount++] = vector;
            }
        }
    }

    /**
     * Fills the cells from the record of this number, which is on show.
     *
     * @throws BadRowException for some bad cell, which need not be the first
     */
    void fill(int number) {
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
        for (int i = 0; i < doubtfulCount; i++) {
            if (doubtful[i].values[number] == WrittenForms.OTHER) {
                read(doubtful[i].column);
            }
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

    private void read(CellReader column) {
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
