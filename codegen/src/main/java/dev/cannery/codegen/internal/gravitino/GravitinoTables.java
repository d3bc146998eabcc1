package dev.cannery.codegen.internal.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.codegen.internal.lock.LockedTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the columns and the key of a table in Gravitino's JSON. */
final class GravitinoTables {
    private GravitinoTables() {}

    static LockedTable read(JsonNode table) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (JsonNode column : table.path("columns")) {
            JsonNode type = column.path("type");
            boolean nullable = column.path("nullable").asBoolean(true);
            columns.put(
                    column.path("name").asText(),
                    GravitinoTypes.of(type)
                            .map(mapped -> mapped.withNullable(nullable).toString())
                            .orElse(LockedTable.UNMAPPED + GravitinoTypes.name(type)));
        }
        return new LockedTable(columns, key(table.path("indexes"), columns.keySet()));
    }

    /** Only a primary key will do: Gravitino lists a partial unique index as it does a whole one. */
    private static List<String> key(JsonNode indexes, Set<String> columns) {
        for (JsonNode index : indexes) {
            if (index.path("indexType").asText().equalsIgnoreCase("PRIMARY_KEY")) {
                List<String> key = new ArrayList<>();
                for (JsonNode path : index.path("fieldNames")) {
                    if (path.size() != 1 || !columns.contains(path.get(0).asText())) {
                        return List.of();
                    }
                    key.add(path.get(0).asText());
                }
                return key;
            }
        }
        return List.of();
    }
}
