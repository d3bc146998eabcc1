package dev.cannery.jdbc.internal.write;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.Database;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseColumn.Filling;
import dev.cannery.jdbc.api.DatabaseTable;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Fits;
import dev.cannery.jdbc.api.Sql;
import dev.cannery.jdbc.api.SqlType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes a table follow its rows. Any load adds the columns that are missing. Only a change stream also loosens those
 * that are there: its table is a copy of another, whereas a plain load may count on its table to refuse rows.
 */
final class Alterations {
    private final Connection connection;
    private final Database database;
    private final Dialect dialect;
    private final Table table;
    private final DatabaseTable found;
    private final List<Alteration> planned = new ArrayList<>();

    /** The table's columns as they will be, as far as a {@link Destination} minds. */
    private final List<DatabaseColumn> foreseen;

    /** @param what the change, in words that follow both "has" and "could not have" */
    private record Alteration(String what, Ddl statement) {}

    /** Writes its statement only when its turn has come, since that may repeat what an earlier one has changed. */
    private interface Ddl {
        String text() throws SQLException;
    }

    Alterations(Connection connection, Database database, Table table, DatabaseTable found) {
        this.connection = connection;
        this.database = database;
        this.dialect = database.dialect();
        this.table = table;
        this.found = found;
        this.foreseen = new ArrayList<>(found.columns());
        List<DatabaseColumn> unwritten = new ArrayList<>(found.columns());
        List<Column> missing = new ArrayList<>();
        for (Column column : table.schema().columns()) {
            int index = found.indexOf(column.name());
            if (index < 0) {
                missing.add(column);
                continue;
            }
            DatabaseColumn target = found.columns().get(index);
            unwritten.remove(target);
            if (table.changes() && column.type().isNullable() && !table.key().contains(column.name())) {
                allowNull(target);
            }
            if (table.changes()) {
                widen(column, target);
            }
        }
        missing.stream().filter(column -> mayAdd(column, unwritten)).forEach(this::add);
        if (table.changes()) {
            unwritten.stream()
                    .filter(column -> column.filling() == Filling.GIVEN)
                    .forEach(this::allowNull);
        }
    }

    /**
     * Alters the table, unless it would still not fit the rows. What the database refuses is left to show as it would
     * have without the attempt: as a table that does not fit, or as bad rows.
     */
    DatabaseTable apply(RunContext context) throws SQLException {
        if (planned.isEmpty()) {
            return found;
        }
        Destination.check(
                table,
                new DatabaseTable(found.name(), foreseen, found.key(), found.uniqueKeys(), found.transactional()),
                dialect);
        List<String> failures = new ArrayList<>();
        for (Alteration alteration : planned) {
            try {
                Sql.execute(connection, dialect.beforeAlter());
                Sql.execute(connection, List.of(alteration.statement().text()));
                connection.commit();
                context.note("table '" + found.name() + "' has " + alteration.what());
            } catch (SQLException e) {
                connection.rollback();
                failures.add("table '" + found.name() + "' could not have " + alteration.what() + ": "
                        + database.explain(e));
            }
        }
        DatabaseTable altered = dialect.describe(connection, found.name()).orElseThrow();
        try {
            Destination.check(table, altered, dialect);
        } catch (RunException e) {
            failures.add(e.getMessage());
            throw new RunException(String.join("; ", failures), e);
        }
        failures.forEach(context::note);
        return altered;
    }

    /** The rows that are there would have no key; and {@code userId} surely means the table's {@code user_id}. */
    private boolean mayAdd(Column column, List<DatabaseColumn> unwritten) {
        return !table.key().contains(column.name())
                && unwritten.stream().noneMatch(other -> Destination.isRespelling(column.name(), other.name()));
    }

    private void add(Column column) {
        String type = dialect.spell(table).get(table.schema().indexOf(column.name()));
        SqlType declared = SqlType.parse(type);
        foreseen.add(new DatabaseColumn(column.name(), declared, column.type().nullable(), Filling.GIVEN));
        planned.add(new Alteration(
                "a new column '" + column.name() + "' of type " + type,
                () -> "ALTER TABLE " + dialect.quoteTable(found.name()) + " ADD " + dialect.quote(column.name()) + " "
                        + type));
    }

    private void allowNull(DatabaseColumn column) {
        if (!column.type().isNullable()
                && (column.filling() == Filling.GIVEN || column.filling() == Filling.DEFAULT)
                && !found.key().contains(column.name())) {
            foreseen.set(
                    found.columns().indexOf(column),
                    new DatabaseColumn(
                            column.name(), column.declared(), column.type().nullable(), column.filling()));
            planned.add(new Alteration(
                    "its column '" + column.name() + "' made nullable",
                    () -> dialect.allowNull(connection, found.name(), column)));
        }
    }

    private void widen(Column column, DatabaseColumn target) {
        Type narrow = target.type();
        Optional<Type> needed = dialect.canWiden(target) ? holdingBoth(narrow, column.type()) : Optional.empty();
        if (needed.isEmpty()) {
            return;
        }
        // An index may bound the length, so the database's type can be narrower than the one that was asked for.
        boolean indexed = found.uniqueKeys().stream().anyMatch(index -> index.contains(target.name()));
        List<String> key =
                table.key().contains(column.name()) ? table.key() : indexed ? List.of(column.name()) : List.of();
        List<Column> columns = table.schema().columns().stream()
                .map(other -> other.equals(column) ? column.withType(needed.get()) : other)
                .toList();
        String type = dialect.spell(new Table(table.name(), Schema.of(columns)).withKey(key))
                .get(table.schema().indexOf(column.name()));
        Type wide = dialect.type(SqlType.parse(type));
        if (narrow.kind() != Kind.STRING || (Fits.holds(wide, narrow) && !Fits.holds(narrow, wide))) {
            planned.add(new Alteration(
                    "its column '" + target.name() + "' widened from " + target.declared() + " to " + type,
                    () -> dialect.widen(connection, found.name(), target, type)));
        }
    }

    /** The narrowest type of the column's kind that also holds the rows' values, unless the column does already. */
    private static Optional<Type> holdingBoth(Type column, Type rows) {
        if (column.kind() != rows.kind() || Fits.holds(column, rows)) {
            return Optional.empty();
        }
        return switch (column.kind()) {
            case INTEGER ->
                Stream.of(
                                Type.SMALLINT,
                                Type.SMALLINT_UNSIGNED,
                                Type.INT,
                                Type.INT_UNSIGNED,
                                Type.BIGINT,
                                Type.BIGINT_UNSIGNED)
                        .filter(type -> Fits.holds(type, column) && Fits.holds(type, rows))
                        .min(Comparator.comparingInt(Type::bits)
                                .thenComparing(type -> type.isUnsigned() != column.isUnsigned()));
            case DECIMAL -> {
                int scale = Math.max(column.scale(), rows.scale());
                int digits = scale + Math.max(column.precision() - column.scale(), rows.precision() - rows.scale());
                yield digits <= Type.MAX_PRECISION ? Optional.of(Type.decimal(digits, scale)) : Optional.empty();
            }
            // Some databases would keep a char's padding in a varchar, and a char would lose a varchar's last spaces.
            case STRING ->
                column.isCharacter()
                        ? Optional.of(rows.length())
                                .filter(length -> length > 0)
                                .map(Type::character)
                        : Optional.of(rows.length() == 0 ? Type.STRING : Type.varchar(rows.length()));
            default -> Optional.empty();
        };
    }
}
