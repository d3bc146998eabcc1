package dev.cannery.codegen.internal.check.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Finds a table's key, where it is surely unique. A unique index is not enough, since Gravitino lists a partial one as
 * it does a whole one. Nor is every {@code PRIMARY_KEY}: each secondary index of Doris and StarRocks is called so, and
 * so is each column of ClickHouse's sort key. The reply does not name its catalog, which is told by what else it holds.
 */
final class GravitinoKeys {
    private static final String PAIMON = "PAIMON_PRIMARY_KEY_INDEX";

    private GravitinoKeys() {}

    static List<String> of(JsonNode table, Set<String> columns) {
        List<JsonNode> primaries = table.path("indexes")
                .valueStream()
                .filter(index -> index.path("indexType").asText().equalsIgnoreCase("PRIMARY_KEY"))
                .toList();
        if (primaries.size() != 1) {
            return List.of();
        }
        List<String> key = new ArrayList<>();
        for (JsonNode path : primaries.get(0).path("fieldNames")) {
            if (path.size() != 1 || !columns.contains(path.get(0).asText())) {
                return List.of();
            }
            key.add(path.get(0).asText());
        }
        return isEnforced(table, primaries.get(0).path("name").asText(""), key) ? key : List.of();
    }

    private static boolean isEnforced(JsonNode table, String name, List<String> key) {
        if (isClickHouse(table) || isReplicated(table)) {
            return false;
        } else if (name.equals(PAIMON) || name.endsWith("_pkey")) {
            return true; // Paimon and Hologres distribute their tables too.
        } else if (!table.path("distribution").path("strategy").asText("none").equalsIgnoreCase("none")) {
            return false;
        }
        // MySQL and OceanBase have one name for it. PostgreSQL takes any, but has no null in a key, and no properties.
        return name.isEmpty()
                || name.equalsIgnoreCase("PRIMARY")
                || (table.path("properties").isEmpty()
                        && table.path("columns")
                                .valueStream()
                                .noneMatch(column ->
                                        key.contains(column.path("name").asText())
                                                && column.path("nullable").asBoolean(true)));
    }

    private static boolean isClickHouse(JsonNode table) {
        return !table.path("sortOrders").isEmpty()
                || table.path("properties")
                        .path("engine")
                        .asText()
                        .toLowerCase(Locale.ROOT)
                        .contains("mergetree");
    }

    /** Doris and StarRocks say of every table how many copies it has. */
    private static boolean isReplicated(JsonNode table) {
        return table.path("properties").has("replication_num")
                || table.path("properties").has("replication_allocation");
    }
}
