package dev.cannery.jdbc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.internal.database.DatabaseColumn;
import dev.cannery.jdbc.internal.database.Dialect;
import dev.cannery.jdbc.internal.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts a relation into selections that together hold each row to be read exactly once. */
final class Selections {
    private final Relation relation;
    private final Connection connection;
    private final Dialect dialect;
    private final Optional<Partitioning> partitioning;
    private final List<Selection> selections = new ArrayList<>();

    Selections(Relation relation, Connection connection, Dialect dialect, Optional<Partitioning> partitioning) {
        this.relation = relation;
        this.connection = connection;
        this.dialect = dialect;
        this.partitioning = partitioning;
    }

    List<Selection> all() throws SQLException {
        addRanges(List.of());
        return selections;
    }

    /**
     * The rows that are new since a position, which this moves on. Rows may yet arrive with the greatest value or with
     * null, so those two groups are read again each time, and told apart by their digests.
     */
    List<Selection> since(Position position) throws SQLException {
        DatabaseColumn column = orderable(position.column());
        String name = dialect.quote(column.name());
        Object last = position.value();
        List<Sql> newer = last == null ? List.of() : List.of(Sql.of(name + " > ?", last));
        Dialect.Fetcher fetcher = dialect.fetcher(column);
        Optional<Object> greatest = relation.select("MAX(" + name + ")", newer)
                .list(connection, dialect, row -> Optional.ofNullable(fetcher.fetch(row, 1)))
                .get(0);

        selections.add(relation.rows(List.of(Sql.of(name + " IS NULL")), Optional.of(position.nulls())));
        if (last != null) {
            selections.add(relation.rows(List.of(Sql.of(name + " = ?", last)), Optional.of(position.ties())));
        }
        if (greatest.isPresent()) {
            Object next = position.advance(greatest.get());
            addRanges(with(newer, Sql.of(name + " < ?", next)));
            selections.add(relation.rows(List.of(Sql.of(name + " = ?", next)), Optional.of(position.ties())));
        }
        return selections;
    }

    private void addRanges(List<Sql> conditions) throws SQLException {
        if (partitioning.isEmpty()) {
            selections.add(relation.rows(conditions, Optional.empty()));
            return;
        }
        for (Span span : spans(conditions)) {
            selections.add(of(span, conditions));
        }
    }

    /** The bounds are values of the column itself, so ranges are even however the values are spread. */
    List<Span> spans(List<Sql> conditions) throws SQLException {
        DatabaseColumn column = orderable(partitioning.orElseThrow().column());
        String name = dialect.quote(column.name());
        Sql present = Sql.of(name + " IS NOT NULL");
        Dialect.Fetcher fetcher = dialect.fetcher(column);
        List<Object> bounds = Sql.of("SELECT DISTINCT bound FROM (")
                .then(relation.select(
                        name + " AS bound, ROW_NUMBER() OVER (ORDER BY " + name + ") AS place",
                        with(conditions, present)))
                .then(") numbered WHERE MOD(place, " + partitioning.get().rows() + ") = 0 ORDER BY bound")
                .list(connection, dialect, row -> Position.bindable(requireNonNull(fetcher.fetch(row, 1))));
        List<Span> spans = new ArrayList<>();
        Object above = null;
        for (Object bound : bounds) {
            spans.add(new Span(relation.index, above, bound, false));
            above = bound;
        }
        spans.add(new Span(relation.index, above, null, false));
        spans.add(new Span(relation.index, null, null, true));
        return spans;
    }

    /** The rows of a span that meet every condition. */
    Selection of(Span span, List<Sql> conditions) {
        String name =
                dialect.quote(orderable(partitioning.orElseThrow().column()).name());
        List<Sql> all = new ArrayList<>(conditions);
        if (span.above() != null) {
            all.add(Sql.of(name + " > ?", span.above()));
        } else {
            all.add(Sql.of(name + (span.ofNulls() ? " IS NULL" : " IS NOT NULL")));
        }
        if (span.upTo() != null) {
            all.add(Sql.of(name + " <= ?", span.upTo()));
        }
        return relation.rows(all, Optional.empty());
    }

    /** MySQL sorts an enum by its labels' places, but compares it as text. */
    private DatabaseColumn orderable(String name) {
        DatabaseColumn column = relation.column(name);
        if (!JdbcSource.canOrder(column.type()) || !column.declared().labels().isEmpty()) {
            throw new RunException(
                    "column '" + name + "' is " + column.declared() + ", which cannot be cut into ranges");
        }
        return column;
    }

    private static List<Sql> with(List<Sql> conditions, Sql more) {
        List<Sql> all = new ArrayList<>(conditions);
        all.add(more);
        return all;
    }
}
