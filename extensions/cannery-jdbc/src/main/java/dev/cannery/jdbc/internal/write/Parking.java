package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseColumn.Filling;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Moves rows of a table out of each other's way, as two that swap a unique value need. A parked row has stand-ins in
 * its unique columns, and null for its parents. Only a row that is then written or deleted may stay so.
 */
final class Parking {
    /** How many stand-ins to try, since a row may have one for its real value. */
    private static final int TRIES = 3;

    private final TargetTable table;
    private final References references;
    private final List<DatabaseColumn> columns = new ArrayList<>();
    private boolean freesEveryIndex = true;
    private int serial;

    Parking(TargetTable table, References references) {
        this.table = table;
        this.references = references;
        Destination destination = table.destination();
        List<String> detachable = references.detachable(table);
        destination.columns().stream()
                .filter(column -> detachable.contains(column.name()))
                .forEach(columns::add);
        for (Set<String> index : destination.found.uniqueKeys()) {
            if (!index.containsAll(destination.key())
                    && columns.stream().noneMatch(column -> index.contains(column.name()))) {
                Optional<DatabaseColumn> chosen = destination.columns().stream()
                        .filter(column -> index.contains(column.name()) && canStandIn(column))
                        .min(Comparator.comparing(column -> !column.type().isNullable()));
                chosen.ifPresent(columns::add);
                freesEveryIndex &= chosen.isPresent();
            }
        }
    }

    private boolean canStandIn(DatabaseColumn column) {
        return references.isFree(table, column.name())
                && references.from(table).stream()
                        .flatMap(key -> key.childColumns().stream())
                        .noneMatch(column.name()::equalsIgnoreCase)
                && standIn(column).isPresent();
    }

    /** Parks the table's rows that have these rows' keys. One that can take no stand-in is deleted, if that loses nothing. */
    void park(Pending rows) throws SQLException {
        Destination destination = table.destination();
        boolean wholeRows = destination.found.columns().stream()
                .allMatch(column -> column.filling() == Filling.GENERATED
                        || destination.columns().contains(column));
        RowOperation guard = table.operations().refuseIfReferred(references.to(table));
        for (int i = 0; i < rows.size(); i++) {
            int row = i;
            if (!(update(rows, row) && freesEveryIndex) && wholeRows) {
                table.loader().attempt(() -> {
                    guard.apply(rows, row, row + 1);
                    table.operations().delete().apply(rows, row, row + 1);
                });
            }
        }
    }

    private boolean update(Pending rows, int row) throws SQLException {
        for (int tries = 0; tries < TRIES && !columns.isEmpty(); tries++) {
            serial++;
            Map<String, Cell> values = new LinkedHashMap<>();
            columns.forEach(column -> standIn(column).ifPresent(value -> values.put(column.name(), value)));
            if (values.size() == columns.size()
                    && table.loader().attempt(() -> table.operations().set(values, rows.load(row))) == null) {
                return true;
            }
        }
        return columns.isEmpty();
    }

    /** Null, or else a value that no other row is likely to have. */
    private Optional<Cell> standIn(DatabaseColumn column) {
        Type type = column.type();
        Cell cell = Cell.of(type.nullable());
        cell.setNull();
        if (type.isNullable()) {
            return Optional.of(cell);
        }
        String text =
                switch (type.kind()) {
                    case INTEGER -> Long.toString((Long.MAX_VALUE >> (Long.SIZE - type.bits())) - serial);
                    case DECIMAL ->
                        BigDecimal.TEN
                                .pow(type.precision())
                                .subtract(BigDecimal.valueOf(serial + 1L))
                                .movePointLeft(type.scale())
                                .toPlainString();
                    case STRING ->
                        column.declared().name().equals("uuid")
                                ? UUID.randomUUID().toString()
                                : "~" + Integer.toString(serial, Character.MAX_RADIX);
                    case DATE, TIMESTAMP, TIMESTAMP_TZ ->
                        LocalDate.of(9999, 1, 1).minusDays(serial).toString();
                    default -> null;
                };
        try {
            if (text != null) {
                table.codecs.fromText(text, cell);
            }
        } catch (BadRowException e) {
            return Optional.empty(); // The column is too narrow for so many.
        }
        return text == null ? Optional.empty() : Optional.of(cell);
    }
}
