package dev.cannery.jdbc.api;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A foreign key. Its tables have their {@linkplain Dialect#qualify qualified names}.
 *
 * @param actsOnDelete whether deleting a parent deletes or changes its children, rather than being refused
 */
public record ForeignKey(
        String child, List<String> childColumns, String parent, List<String> parentColumns, boolean actsOnDelete) {

    /** One pair of columns of the foreign key with this name. */
    public record Part(String name, String child, String childColumn, String parentColumn, boolean actsOnDelete) {}

    /** Puts together the foreign keys that refer to one table. */
    public static List<ForeignKey> of(String parent, List<Part> parts) {
        Map<List<String>, List<Part>> keys = new LinkedHashMap<>();
        for (Part part : parts) {
            keys.computeIfAbsent(List.of(part.child(), part.name()), unused -> new ArrayList<>())
                    .add(part);
        }
        return keys.values().stream()
                .map(key -> new ForeignKey(
                        key.get(0).child(),
                        key.stream().map(Part::childColumn).toList(),
                        parent,
                        key.stream().map(Part::parentColumn).toList(),
                        key.get(0).actsOnDelete()))
                .toList();
    }
}
