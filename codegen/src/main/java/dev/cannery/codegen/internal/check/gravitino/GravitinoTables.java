package dev.cannery.codegen.internal.check.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cannery.codegen.internal.check.lock.LockedTable;
import java.util.LinkedHashMap;
import java.util.Map;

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
        return new LockedTable(columns, GravitinoKeys.of(table, columns.keySet()));
    }
}
