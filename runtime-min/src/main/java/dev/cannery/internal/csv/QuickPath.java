package dev.cannery.internal.csv;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.file.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Fills a row from a split record. Columns are read kind by kind, so that each loop is short and never asks what it
 * holds. A cell that is not in its written form goes to its {@link CellReader}.
 */
final class QuickPath {
    private static final int DATE_LENGTH = 10;
    private static final int TIMESTAMP_LENGTH = 19;

    private enum Group {
        TEXT,
        INTEGER,
        DECIMAL,
        DATE,
        TIMESTAMP,
        OTHER
    }

    private final CellReader[] texts;
    private final CellReader[] integers;
    private final CellReader[] decimals;
    private final CellReader[] dates;
    private final CellReader[] timestamps;
    private final CellReader[] others;
    private final byte quote;

    /** The bits of the columns that are never taken to be in their written form. */
    final long neverRegular;

    QuickPath(CsvReading reading, Header header, CellReader[] columns) {
        Group[] groups = new Group[columns.length];
        for (int i = 0; i < columns.length; i++) {
            groups[i] = group(reading.schema.column(i), reading.options, header.dialect);
        }
        texts = select(columns, groups, Group.TEXT);
        integers = select(columns, groups, Group.INTEGER);
        decimals = select(columns, groups, Group.DECIMAL);
        dates = select(columns, groups, Group.DATE);
        timestamps = select(columns, groups, Group.TIMESTAMP);
        others = select(columns, groups, Group.OTHER);
        quote = header.dialect.quote;
        long bits = 0;
        for (CellReader column : others) {
            bits |= RawRecord.bit(column.position);
        }
        neverRegular = bits;
    }

    /** A column's group: its kind's, unless an option gives the written form another meaning. */
    private static Group group(Column column, ReadOptions options, Dialect dialect) {
        if (options.nullValues().isPresent()
                || options.formats().orElse(Map.of()).containsKey(column.name())) {
            return Group.OTHER;
        }
        Type type = column.type();
        return switch (type.kind()) {
            case STRING -> Group.TEXT;
            case INTEGER -> Group.INTEGER;
            case DECIMAL -> {
                boolean point = options.decimalMark()
                        .orElse(dialect.hasDelimiter(';') ? "," : ".")
                        .equals(".");
                yield point && type.scale() > 0 && type.scale() <= WrittenForms.MOST_SCALE
                        ? Group.DECIMAL
                        : Group.OTHER;
            }
            case DATE -> options.dateFormat().isEmpty() ? Group.DATE : Group.OTHER;
            case TIMESTAMP -> options.timestampFormat().isEmpty() ? Group.TIMESTAMP : Group.OTHER;
            default -> Group.OTHER;
        };
    }

    private static CellReader[] select(CellReader[] columns, Group[] groups, Group group) {
        List<CellReader> selected = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            if (groups[i] == group) {
                selected.add(columns[i]);
            }
        }
        return selected.toArray(new CellReader[0]);
    }

    /** Fills every cell, or throws for some bad one. Gives the bits of those that were not in their written form. */
    long fill(byte[] bytes, int[] edges) {
        fillTexts(bytes, edges);
        for (CellReader column : others) {
            column.read(bytes, edges[column.position] + 1, edges[column.position + 1]);
        }
        return neverRegular
                | fillIntegers(bytes, edges)
                | fillDecimals(bytes, edges)
                | fillDates(bytes, edges)
                | fillTimestamps(bytes, edges);
    }

    private void fillTexts(byte[] bytes, int[] edges) {
        for (CellReader column : texts) {
            int from = edges[column.position] + 1;
            int to = edges[column.position + 1];
            if (bytes[from] == quote) {
                column.read(bytes, from, to);
            } else {
                ((TextCell) column.cell).viewOrNull(bytes, from, to - from);
            }
        }
    }

    private long fillIntegers(byte[] bytes, int[] edges) {
        long irregular = 0;
        for (CellReader column : integers) {
            int from = edges[column.position] + 1;
            int to = edges[column.position + 1];
            long value = WrittenForms.integer(bytes, from, to);
            if (value == WrittenForms.OTHER) {
                irregular |= fillOther(column, bytes, from, to);
            } else {
                ((IntegerCell) column.cell).set(value);
            }
        }
        return irregular;
    }

    private long fillDecimals(byte[] bytes, int[] edges) {
        long irregular = 0;
        for (CellReader column : decimals) {
            int from = edges[column.position] + 1;
            int to = edges[column.position + 1];
            long digits =
                    WrittenForms.decimal(bytes, from, to, column.cell.type().scale());
            if (digits == WrittenForms.OTHER) {
                irregular |= fillOther(column, bytes, from, to);
            } else {
                ((DecimalCell) column.cell).setUnscaled(digits);
            }
        }
        return irregular;
    }

    private long fillDates(byte[] bytes, int[] edges) {
        long irregular = 0;
        for (CellReader column : dates) {
            int from = edges[column.position] + 1;
            int to = edges[column.position + 1];
            long day = to - from == DATE_LENGTH ? WrittenForms.date(bytes, from) : WrittenForms.OTHER;
            if (day == WrittenForms.OTHER) {
                irregular |= fillOther(column, bytes, from, to);
            } else {
                ((DateCell) column.cell).setEpochDay(day);
            }
        }
        return irregular;
    }

    private long fillTimestamps(byte[] bytes, int[] edges) {
        long irregular = 0;
        for (CellReader column : timestamps) {
            int from = edges[column.position] + 1;
            int to = edges[column.position + 1];
            long second = to - from == TIMESTAMP_LENGTH ? WrittenForms.timestamp(bytes, from) : WrittenForms.OTHER;
            if (second == WrittenForms.OTHER) {
                irregular |= fillOther(column, bytes, from, to);
            } else {
                ((TimestampCell) column.cell).set(second, 0);
            }
        }
        return irregular;
    }

    private static long fillOther(CellReader column, byte[] bytes, int from, int to) {
        if (from == to) {
            column.cell.setNull();
            return 0;
        }
        column.read(bytes, from, to);
        return RawRecord.bit(column.position);
    }
}
