package dev.cannery.jdbc.internal.write;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import dev.cannery.jdbc.internal.database.Dialect;
import dev.cannery.jdbc.internal.database.Fetched;
import dev.cannery.jdbc.internal.database.Sql;
import dev.cannery.jdbc.internal.database.SqlTemplate;
import dev.cannery.jdbc.internal.write.RowStatement.Argument;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the statements for a destination. */
final class Operations {
    private final Connection connection;
    private final Dialect dialect;
    private final Destination destination;
    private final String table;
    private final List<String> columns;
    private final List<String> key;

    /** Asks the table something about one row. */
    @FunctionalInterface
    interface Lookup {
        boolean test(Cell[] row) throws SQLException;
    }

    Operations(Connection connection, Dialect dialect, Destination destination) {
        this.connection = connection;
        this.dialect = dialect;
        this.destination = destination;
        table = destination.found.name();
        columns = destination.names();
        key = destination.key();
    }

    static Operation custom(Connection connection, Dialect dialect, Setting text, Schema schema, RunContext context) {
        SqlTemplate template = SqlTemplate.parse(text, true);
        List<Argument> arguments = new ArrayList<>();
        int next = 0;
        for (SqlTemplate.Slot slot : template.slots()) {
            if (slot instanceof SqlTemplate.NextColumnSlot) {
                arguments.add(Argument.of(next++));
            } else if (slot instanceof SqlTemplate.ColumnSlot column) {
                arguments.add(Argument.of(schema.indexOf(column.name())));
            } else {
                arguments.add(new Argument(-1, SqlTemplate.value(slot, context)));
            }
        }
        return new RowStatement(connection, dialect, template.text(), arguments, dialect::bindOrNull, 1);
    }

    RowStatement insert() {
        return statement(dialect.insert(table, columns, 1), columns, dialect::bindInserted, 1);
    }

    Operation delete() {
        return statement("DELETE FROM " + dialect.quoteTable(table) + whereKey(), key, dialect::bindOrNull, 1);
    }

    /** One statement where the database can find the row by an index, else an update and then perhaps an insert. */
    Operation upsert() {
        Optional<String> onConflict = dialect.onConflict(columns, key);
        if (onConflict.isPresent() && destination.hasUniqueIndexOnKey()) {
            int each = dialect.rowsPerUpsert(columns.size());
            Operation groups = upsert(onConflict.get(), each);
            Operation rest = upsert(onConflict.get(), 1);
            return (rows, from, to) -> {
                int whole = to - (to - from) % each;
                groups.apply(rows, from, whole);
                rest.apply(rows, whole, to);
            };
        }
        List<String> changed = new ArrayList<>(columns);
        if (columns.size() > key.size()) {
            changed.removeAll(key);
        }
        RowStatement update = statement(
                "UPDATE " + dialect.quoteTable(table) + " SET " + equalities(changed, ", ") + whereKey(),
                Stream.concat(changed.stream(), key.stream()).toList(),
                dialect::bindOrNull,
                1);
        RowStatement insert = insert();
        return (rows, from, to) -> {
            for (int i = from; i < to; i++) {
                Cell[] cells = rows.load(i);
                if (update.execute(cells) == 0) {
                    insert.execute(cells);
                }
            }
        };
    }

    private Operation upsert(String onConflict, int rows) {
        return statement(dialect.insert(table, columns, rows) + onConflict, columns, dialect::bindInserted, rows);
    }

    /** Whether the table takes a row's key for that of a row whose text is spelt otherwise. */
    Lookup clashInSpelling() {
        String select = "SELECT " + dialect.quoteAll(key) + " FROM " + dialect.quoteTable(table) + whereKey();
        int[] positions = key.stream().mapToInt(columns::indexOf).toArray();
        return row -> {
            try (PreparedStatement statement = connection.prepareStatement(select)) {
                for (int i = 0; i < positions.length; i++) {
                    dialect.bindOrNull(statement, i + 1, row[positions[i]]);
                }
                try (ResultSet stored = statement.executeQuery()) {
                    return stored.next() && differs(stored, row, positions);
                }
            }
        };
    }

    private boolean differs(ResultSet stored, Cell[] row, int[] positions) throws SQLException {
        for (int i = 0; i < positions.length; i++) {
            if (row[positions[i]] instanceof TextCell text) {
                Object value =
                        dialect.fetcher(destination.columns().get(positions[i])).fetch(stored, i + 1);
                if (value != null && !Fetched.text(value).equals(text.get())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Deletes all rows, unless that would reach into another table. */
    Session.Action clear() throws SQLException {
        List<Dialect.Cascade> cascades = dialect.cascades(connection, table);
        return () -> {
            for (Dialect.Cascade cascade : cascades) {
                String referring = "SELECT 1 FROM " + dialect.quoteTable(cascade.table()) + " WHERE "
                        + dialect.quote(cascade.column()) + " IS NOT NULL";
                if (Sql.of(referring).hasRow(connection, dialect)) {
                    throw new RunException(
                            "mode: replace would delete all rows of '" + table + "', and the ON DELETE rule of '"
                                    + cascade.table()
                                    + "' would then delete or change rows there too; use mode: upsert, or replace"
                                    + " that table as well, with a sink that is listed after this one");
                }
            }
            Sql.execute(connection, List.of("DELETE FROM " + dialect.quoteTable(table)));
        };
    }

    private String whereKey() {
        return " WHERE " + equalities(key, " AND ");
    }

    private String equalities(List<String> names, String separator) {
        return names.stream().map(name -> dialect.quote(name) + " = ?").collect(joining(separator));
    }

    private RowStatement statement(String text, List<String> arguments, RowStatement.Binder binder, int rowsEach) {
        return new RowStatement(
                connection,
                dialect,
                text,
                arguments.stream()
                        .map(name -> Argument.of(columns.indexOf(name)))
                        .toList(),
                binder,
                rowsEach);
    }
}
