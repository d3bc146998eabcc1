package dev.cannery.api.data;

import java.util.List;
import java.util.Optional;

/**
 * What the build knows of the rows that flow from one node to the next.
 *
 * @param name {@code [database.]table}
 * @param key the names of the primary key's columns; empty if there is no key
 * @param changes whether rows may be updates and deletes, rather than inserts alone
 * @param bounded whether the rows come to an end
 * @param incremental whether the rows are only a part of the table: those that no earlier run has delivered
 */
public record Table(
        String name, Schema schema, List<String> key, boolean changes, boolean bounded, boolean incremental) {
    public Table {
        key = List.copyOf(key);
        for (String column : key) {
            if (schema.indexOf(column) < 0) {
                throw new IllegalArgumentException("the key's column '" + column + "' is not in table " + name);
            }
        }
    }

    /** A table that each run gives whole. */
    public Table(String name, Schema schema, List<String> key, boolean changes, boolean bounded) {
        this(name, schema, key, changes, bounded, false);
    }

    /** A bounded table of inserts, with no key. */
    public Table(String name, Schema schema) {
        this(name, schema, List.of(), false, true);
    }

    /** The last part of the name. */
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** What stands before the last part of the name. */
    public Optional<String> database() {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : Optional.of(name.substring(0, dot));
    }

    public Table withName(String newName) {
        return new Table(newName, schema, key, changes, bounded, incremental);
    }

    public Table withKey(List<String> newKey) {
        return new Table(name, schema, newKey, changes, bounded, incremental);
    }

    public Table withChanges(boolean value) {
        return new Table(name, schema, key, value, bounded, incremental);
    }

    public Table withBounded(boolean value) {
        return new Table(name, schema, key, changes, value, incremental);
    }

    public Table withIncremental(boolean value) {
        return new Table(name, schema, key, changes, bounded, value);
    }
}
