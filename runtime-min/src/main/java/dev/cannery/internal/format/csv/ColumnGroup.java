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

/**
 * Columns of one kind, filled together from a split record. Each kind has a short loop of its own, which never asks
 * what it holds. A cell that is not in its written form goes to its {@link CellReader}.
 */
abstract class ColumnGroup extends DecodeStep {
    private enum Group {
        TEXTS,
        INTEGERS,
        DECIMALS,
        DATES,
        TIMESTAMPS,
        OTHERS
    }

    /** The columns are chained because the JIT would unroll a loop over an array, at a cost that so few never repay. */
    final CellReader head;

    private ColumnGroup(List<CellReader> columns) {
        head = columns.get(0);
        for (int i = 1; i < columns.size(); i++) {
            columns.get(i - 1).next = columns.get(i);
        }
    }

    static List<ColumnGroup> of(CsvReading reading, Header header, CellReader[] columns, Output output) {
        List<ColumnGroup> groups = new ArrayList<>();
        for (Group group : Group.values()) {
            List<CellReader> members = new ArrayList<>();
            for (int i = 0; i < columns.length; i++) {
                Column column = reading.schema.column(i);
                // Any text fits a plain string, so one that nothing reads needs no look.
                boolean needed = output.isUsed(i) || !column.type().equals(Type.STRING);
                if (needed && groupOf(column, reading.options, header.dialect) == group) {
                    members.add(columns[i]);
                }
            }
            if (!members.isEmpty()) {
                groups.add(
                        switch (group) {
                            case TEXTS -> new Texts(members, header.dialect.quote);
                            case INTEGERS -> new Integers(members);
                            case DECIMALS -> new Decimals(members);
                            case DATES -> new Dates(members);
                            case TIMESTAMPS -> new Timestamps(members);
                            case OTHERS -> new Others(members);
                        });
            }
        }
        return groups;
    }

    /** A column's group: its kind's, unless an option gives the written form another meaning. */
    private static Group groupOf(Column column, ReadOptions options, CsvDialect dialect) {
        boolean text = column.type().kind() == Kind.STRING;
        if ((!text && mayHideNull(options))
                || options.text().formats().orElse(Map.of()).containsKey(column.name())) {
            return Group.OTHERS;
        }
        Type type = column.type();
        return switch (type.kind()) {
            case STRING -> Group.TEXTS;
            case INTEGER -> Group.INTEGERS;
            case DECIMAL -> {
                boolean point = options.text()
                        .decimalMark()
                        .orElse(dialect.hasDelimiter(';') ? "," : ".")
                        .equals(".");
                yield point && type.scale() > 0 && type.scale() <= WrittenForms.MOST_SCALE
                        ? Group.DECIMALS
                        : Group.OTHERS;
            }
            case DATE -> options.text().dateFormat().isEmpty() ? Group.DATES : Group.OTHERS;
            case TIMESTAMP -> options.text().timestampFormat().isEmpty() ? Group.TIMESTAMPS : Group.OTHERS;
            default -> Group.OTHERS;
        };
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

    /** The bits of the columns that are never taken to be in their written form. */
    long neverRegular() {
        return 0;
    }

    private static void fillOther(CellReader column, RawRecord record) {
        int from = record.start(column.position);
        int to = record.end(column.position);
        if (from == to) {
            column.cell.setNull();
        } else {
            column.read(record.bytes, from, to);
            record.irregular |= RawRecord.bit(column.position);
        }
    }

    private static final class Texts extends ColumnGroup {
        private final byte quote;

        Texts(List<CellReader> columns, byte quote) {
            super(columns);
            this.quote = quote;
        }

        @Override
        boolean apply(RawRecord record) {
            byte[] bytes = record.bytes;
            int[] edges = record.edges;
            int first = record.first;
            boolean mayBeQuoted = record.mayBeQuoted;
            for (CellReader column = head; column != null; column = column.next) {
                int from = edges[first + column.position] + 1;
                int to = edges[first + column.position + 1];
                if (mayBeQuoted && bytes[from] == quote) {
                    column.read(bytes, from, to);
                } else if (column.mayBeNullValue(to - from)) {
                    fillOther(column, record);
                } else {
                    ((TextCell) column.cell).viewOrNull(bytes, from, to - from);
                }
            }
            return true;
        }
    }

    private static final class Integers extends ColumnGroup {
        Integers(List<CellReader> columns) {
            super(columns);
        }

        @Override
        boolean apply(RawRecord record) {
            for (CellReader column = head; column != null; column = column.next) {
                long value =
                        WrittenForms.integer(record.bytes, record.start(column.position), record.end(column.position));
                if (value == WrittenForms.OTHER) {
                    fillOther(column, record);
                } else {
                    ((IntegerCell) column.cell).set(value);
                }
            }
            return true;
        }
    }

    private static final class Decimals extends ColumnGroup {
        Decimals(List<CellReader> columns) {
            super(columns);
        }

        @Override
        boolean apply(RawRecord record) {
            for (CellReader column = head; column != null; column = column.next) {
                int scale = column.cell.type().scale();
                long digits = WrittenForms.decimal(
                        record.bytes, record.start(column.position), record.end(column.position), scale);
                if (digits == WrittenForms.OTHER) {
                    fillOther(column, record);
                } else {
                    ((DecimalCell) column.cell).setUnscaled(digits);
                }
            }
            return true;
        }
    }

    private static final class Dates extends ColumnGroup {
        Dates(List<CellReader> columns) {
            super(columns);
        }

        @Override
        boolean apply(RawRecord record) {
            for (CellReader column = head; column != null; column = column.next) {
                long day = WrittenForms.date(record.bytes, record.start(column.position), record.end(column.position));
                if (day == WrittenForms.OTHER) {
                    fillOther(column, record);
                } else {
                    ((DateCell) column.cell).setEpochDay(day);
                }
            }
            return true;
        }
    }

    private static final class Timestamps extends ColumnGroup {
        Timestamps(List<CellReader> columns) {
            super(columns);
        }

        @Override
        boolean apply(RawRecord record) {
            for (CellReader column = head; column != null; column = column.next) {
                long second = WrittenForms.timestamp(
                        record.bytes, record.start(column.position), record.end(column.position));
                if (second == WrittenForms.OTHER) {
                    fillOther(column, record);
                } else {
                    ((TimestampCell) column.cell).set(second, 0);
                }
            }
            return true;
        }
    }

    private static final class Others extends ColumnGroup {
        private long bits;

        Others(List<CellReader> columns) {
            super(columns);
            for (CellReader column = head; column != null; column = column.next) {
                bits |= RawRecord.bit(column.position);
            }
        }

        @Override
        boolean apply(RawRecord record) {
            for (CellReader column = head; column != null; column = column.next) {
                column.read(record.bytes, record.start(column.position), record.end(column.position));
            }
            return true;
        }

        @Override
        long neverRegular() {
            return bits;
        }
    }
}
