package dev.cannery.jdbc.internal.read;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.DatabaseColumn;
import dev.cannery.jdbc.internal.database.DatabaseTable;
import dev.cannery.jdbc.internal.database.Dialect;
import dev.cannery.jdbc.internal.database.Fits;
import dev.cannery.jdbc.internal.database.Sql;
import dev.cannery.jdbc.internal.database.SqlTemplate;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table or a query of a source, matched with the columns that the database has now. */
final class Relation {
    final int index;
    final Table table;
    final String name;

    private final Dialect dialect;
    private final DatabaseTable found;
    private final Sql from;
    private final Optional<Sql> query;

    /** For each of the pipeline's columns, the database's. */
    private final List<DatabaseColumn> columns = new ArrayList<>();

    Relation(int index, Reading reading, Connection connection, Dialect dialect, RunContext context)
            throws SQLException {
        this.index = index;
        this.table = reading.table();
        this.dialect = dialect;
        if (reading.isQuery()) {
            Sql sql = SqlTemplate.parse(reading.from(), false).resolve(context);
            name = table.name();
            query = Optional.of(sql);
            from = Sql.of("(").then(sql).then("\n) q");
            try (PreparedStatement statement = connection.prepareStatement(sql.text())) {
                sql.bind(statement, dialect);
                ResultSetMetaData result = statement.getMetaData();
                if (result == null) {
                    throw new RunException("the query gives no rows; it must be a SELECT");
                }
                found = dialect.describe(result);
            }
        } else {
            name = context.resolve(reading.from());
            query = Optional.empty();
            found = dialect.describe(connection, name)
                    .orElseThrow(() -> new RunException("table '" + name + "' does not exist"));
            from = Sql.of(dialect.quoteTable(found.name()));
            reading.fetched().ifPresent(this::checkUnchanged);
        }
        for (String column : table.schema().names()) {
            columns.add(column(column));
        }
    }

    private void checkUnchanged(Schema fetched) {
        for (Column then : fetched.columns()) {
            Type now = column(then.name()).type();
            if (!Fits.holds(then.type(), now)
                    || (now.isNullable() && !then.type().isNullable())) {
                throw new RunException("column '" + then.name() + "' of '" + name + "' has changed from " + then.type()
                        + " to " + now + " since the build; build again");
            }
        }
    }

    DatabaseColumn column(String column) {
        return found.columns().get(found.require(column));
    }

    Dialect.Fetcher[] fetchers() {
        return columns.stream().map(dialect::fetcher).toArray(Dialect.Fetcher[]::new);
    }

    /** The positions, among the pipeline's columns, of those that name a row in its origin. */
    int[] key() {
        List<DatabaseColumn> key = (table.key().isEmpty() ? found.key() : table.key())
                .stream().map(this::column).toList();
        int[] positions = key.stream().mapToInt(columns::indexOf).toArray();
        boolean usable = IntStream.of(positions)
                .allMatch(position ->
                        position >= 0 && !table.schema().column(position).sensitive());
        return usable ? positions : new int[0];
    }

    /** Selects from the rows that meet every condition. */
    Sql select(String items, List<Sql> conditions) {
        Sql select = Sql.of("SELECT " + items + " FROM ").then(from);
        for (int i = 0; i < conditions.size(); i++) {
            select = select.then(i == 0 ? " WHERE (" : " AND (")
                    .then(conditions.get(i))
                    .then(")");
        }
        return select;
    }

    /** The rows that meet every condition. With none, a query runs as it was written, and so keeps its order. */
    Selection rows(List<Sql> conditions, Optional<Ties> ties) {
        if (conditions.isEmpty() && query.isPresent()) {
            int[] positions = columns.stream()
                    .mapToInt(column -> found.columns().indexOf(column) + 1)
                    .toArray();
            return new Selection(this, query.get(), positions, ties);
        }
        String items =
                dialect.quoteAll(columns.stream().map(DatabaseColumn::name).toList());
        return new Selection(
                this,
                select(items, conditions),
                IntStream.rangeClosed(1, columns.size()).toArray(),
                ties);
    }
}
