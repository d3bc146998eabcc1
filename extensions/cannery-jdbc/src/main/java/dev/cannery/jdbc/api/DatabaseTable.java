package dev.cannery.jdbc.api;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table, or a query's result, as the database has it.
 *
 * @param uniqueKeys the columns of every unique index, the primary key among them; none for one that an upsert cannot
 *     use, such as an index on an expression or on some of the rows
 * @param transactional whether what is written to it can be undone
 */
public record DatabaseTable(
        String name,
        List<DatabaseColumn> columns,
        List<String> key,
        List<Set<String>> uniqueKeys,
        boolean transactional) {

    /** One column of a unique index, or null for a part that makes the index unfit for an upsert. */
    public record IndexPart(
            String index, boolean primary, @Nullable String column) {}

    /** A table whose keys are put together from the parts of its unique indexes, each index's in order. */
    public static DatabaseTable of(
            String name, List<DatabaseColumn> columns, List<IndexPart> parts, boolean transactional) {
        List<String> key = new ArrayList<>();
        Map<String, Set<String>> indexes = new LinkedHashMap<>();
        Set<String> unfit = new HashSet<>();
        for (IndexPart part : parts) {
            Set<String> index = indexes.computeIfAbsent(part.index(), unused -> new HashSet<>());
            String column = part.column();
            if (column == null) {
                unfit.add(part.index());
            } else if (index.add(column) && part.primary()) {
                key.add(column);
            }
        }
        unfit.forEach(index -> indexes.put(index, Set.of()));
        return new DatabaseTable(name, columns, key, List.copyOf(indexes.values()), transactional);
    }

    /** The position of the column of exactly this name, else of the only one that differs in case, else -1. */
    public int indexOf(String column) {
        int loose = -1;
        int looseCount = 0;
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(column)) {
                return i;
            } else if (columns.get(i).name().equalsIgnoreCase(column)) {
                loose = i;
                looseCount++;
            }
        }
        return looseCount == 1 ? loose : -1;
    }

    /** As {@link #indexOf}, but a missing column stops the run. */
    public int require(String column) {
        int index = indexOf(column);
        if (index < 0) {
            throw new RunException("'" + name + "' has no column '" + column + "'; it has "
                    + columns.stream().map(DatabaseColumn::name).collect(joining(", ")));
        }
        return index;
    }

    public Table asTable(String tableName) {
        List<Column> mapped = columns.stream()
                .map(column -> new Column(column.name(), column.type()))
                .toList();
        return new Table(tableName, Schema.of(mapped)).withKey(key);
    }
}
