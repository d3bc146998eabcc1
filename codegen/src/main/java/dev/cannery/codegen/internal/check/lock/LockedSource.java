package dev.cannery.codegen.internal.check.lock;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was fetched for one source.
 *
 * @param from what was asked for, without the server's address: an entry answers no other question
 */
public record LockedSource(String from, Map<String, LockedTable> tables) {
    /** What has changed since an earlier fetch, or since none. */
    List<String> changesSince(@Nullable LockedSource old) {
        Map<String, LockedTable> before = old == null ? Map.of() : old.tables;
        List<String> changes = new ArrayList<>();
        if (old != null && !from.equals(old.from)) {
            changes.add("it is now from " + from + ", not " + old.from);
        }
        for (String name : before.keySet()) {
            if (!tables.containsKey(name)) {
                changes.add("table '" + name + "' is gone");
            }
        }
        tables.forEach((name, table) -> {
            LockedTable earlier = before.get(name);
            if (earlier == null) {
                changes.add(
                        "table '" + name + "' is new, with " + table.columns().size() + " columns");
            } else {
                table.changesSince(earlier).forEach(change -> changes.add("table '" + name + "': " + change));
            }
        });
        return changes;
    }
}
