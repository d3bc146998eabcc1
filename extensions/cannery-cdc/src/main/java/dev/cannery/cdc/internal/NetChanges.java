package dev.cannery.cdc.internal;

import dev.cannery.api.codec.Codecs;
import dev.cannery.cdc.internal.log.Change;
import dev.cannery.jdbc.api.Fetched;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction does to a table whose key is deferrable. Until it ends, two rows may share a key, so changes
 * applied by key in their order would lose one: {@code SET id = id + 1} moves 1 to 2 before it moves 2 away.
 */
final class NetChanges {
    private final Codecs codecs;
    private final Map<List<@Nullable String>, Deque<@Nullable Object[]>> added = new LinkedHashMap<>();
    private final List<@Nullable Object[]> removed = new ArrayList<>();

    NetChanges(Codecs codecs) {
        this.codecs = codecs;
    }

    /** Takes a change with a whole old row. */
    void add(Change change) {
        @Nullable Object[] before = change.before();
        if (before != null) {
            Deque<@Nullable Object[]> same = added.get(texts(before));
            if (same == null || same.poll() == null) {
                removed.add(before);
            }
        }
        @Nullable Object[] after = change.after();
        if (after != null) {
            added.computeIfAbsent(texts(after), unused -> new ArrayDeque<>(1)).add(after);
        }
    }

    private List<@Nullable String> texts(@Nullable Object[] row) {
        List<@Nullable String> texts = new ArrayList<>();
        for (Object value : row) {
            texts.add(value == null ? null : Fetched.text(value, codecs));
        }
        return texts;
    }

    /** All deletes and then all inserts; but a row that has kept its key is updated. */
    List<Change> result(boolean[] inKey) {
        Map<List<@Nullable String>, @Nullable Object[]> gone = new LinkedHashMap<>();
        List<Change> deletes = new ArrayList<>();
        for (@Nullable Object[] row : removed) {
            if (gone.putIfAbsent(key(row, inKey), row) != null) {
                deletes.add(new Change(row, null, false)); // The pipeline lacks a column of the key.
            }
        }
        List<Change> others = new ArrayList<>();
        added.values()
                .forEach(rows -> rows.forEach(row -> others.add(new Change(gone.remove(key(row, inKey)), row, false))));
        gone.values().forEach(row -> deletes.add(new Change(row, null, false)));
        deletes.addAll(others);
        return deletes;
    }

    private List<@Nullable String> key(@Nullable Object[] row, boolean[] inKey) {
        List<@Nullable String> key = texts(row);
        for (int i = 0; i < inKey.length; i++) {
            key.set(i, inKey[i] ? key.get(i) : null);
        }
        return key;
    }
}
