package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.ForeignKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** The foreign keys among the tables that a session writes. */
final class References {
    private final Map<TargetTable, List<ForeignKey>> referring = new LinkedHashMap<>();
    private final Map<String, TargetTable> byName = new LinkedHashMap<>();
    private final List<TargetTable> parentsFirst = new ArrayList<>();

    References(Connection connection, Dialect dialect, List<TargetTable> tables) throws SQLException {
        for (TargetTable table : tables) {
            List<ForeignKey> keys = List.of();
            if (table.writing.statement().isEmpty()) {
                String name =
                        dialect.qualify(connection, table.destination().found.name());
                byName.put(name, table);
                keys = dialect.foreignKeysTo(connection, name);
            }
            referring.put(table, keys);
        }
        Map<TargetTable, List<ForeignKey>> waiting = new LinkedHashMap<>();
        tables.forEach(table -> waiting.put(table, new ArrayList<>(from(table))));
        while (!waiting.isEmpty()) {
            // A cycle is broken where null can stand for the parent.
            TargetTable next = first(waiting, (table, key) -> key.child().equals(key.parent()))
                    .or(() -> first(
                            waiting,
                            (table, key) -> key.child().equals(key.parent())
                                    || !detachable(table, key).isEmpty()))
                    .orElseGet(() -> waiting.keySet().iterator().next());
            waiting.remove(next);
            waiting.values().forEach(keys -> keys.removeAll(to(next)));
            parentsFirst.add(next);
        }
    }

    /** The first table whose remaining foreign keys can all be disregarded. */
    private static Optional<TargetTable> first(
            Map<TargetTable, List<ForeignKey>> waiting, BiPredicate<TargetTable, ForeignKey> disregarded) {
        return waiting.entrySet().stream()
                .filter(table -> table.getValue().stream().allMatch(key -> disregarded.test(table.getKey(), key)))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The tables, each after those that it refers to, as far as cycles allow. */
    List<TargetTable> parentsFirst() {
        return parentsFirst;
    }

    /** The foreign keys that refer to a table, those of tables that the session does not write included. */
    List<ForeignKey> to(TargetTable parent) {
        return requireNonNull(referring.get(parent));
    }

    /** The foreign keys by which a table refers to those that the session writes. */
    List<ForeignKey> from(TargetTable child) {
        return referring.values().stream()
                .flatMap(List::stream)
                .filter(key -> isOf(key, child))
                .toList();
    }

    /** The table that has a foreign key, if the session writes it. A server may ignore the case of names. */
    Optional<TargetTable> child(ForeignKey key) {
        return Optional.ofNullable(byName.get(key.child())).or(() -> byName.entrySet().stream()
                .filter(table -> table.getKey().equalsIgnoreCase(key.child()))
                .map(Map.Entry::getValue)
                .findFirst());
    }

    private boolean isOf(ForeignKey key, TargetTable table) {
        return child(key).equals(Optional.of(table));
    }

    /** Whether the session writes any of a table's parents or children. */
    boolean isRelated(TargetTable table) {
        return !from(table).isEmpty()
                || to(table).stream().anyMatch(key -> child(key).isPresent());
    }

    /** The columns by which a table refers to others, and in which null may stand for a while without harm. */
    List<String> detachable(TargetTable child) {
        return from(child).stream()
                .flatMap(key -> detachable(child, key).stream())
                .distinct()
                .toList();
    }

    /** Those of them that refer to the table itself, or to one that comes after it. */
    List<String> circular(TargetTable child) {
        return parentsFirst.subList(parentsFirst.indexOf(child), parentsFirst.size()).stream()
                .flatMap(parent -> to(parent).stream())
                .filter(key -> isOf(key, child))
                .flatMap(key -> detachable(child, key).stream())
                .toList();
    }

    /** Those of them that are in one of its foreign keys. */
    List<String> detachable(TargetTable child, ForeignKey key) {
        return child.destination().columns().stream()
                .filter(column -> column.type().isNullable() && isFree(child, column.name()))
                .map(DatabaseColumn::name)
                .filter(column -> key.childColumns().stream().anyMatch(column::equalsIgnoreCase))
                .toList();
    }

    /** Whether a column can change without its row being lost to the sink or to other rows. */
    boolean isFree(TargetTable table, String column) {
        return !table.destination().key().contains(column)
                && to(table).stream()
                        .flatMap(key -> key.parentColumns().stream())
                        .noneMatch(column::equalsIgnoreCase);
    }
}
