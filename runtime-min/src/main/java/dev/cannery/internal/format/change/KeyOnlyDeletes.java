package dev.cannery.internal.format.change;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Table;
import dev.cannery.internal.value.json.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a Debezium delete that may have only its key from one that has the whole old row.
 *
 * <p>Under PostgreSQL's default replica identity, Debezium fills each column outside the key with its default, else with
 * null, else with its type's zero. Nothing marks such a row, so one that could have been made that way is not trusted.
 */
final class KeyOnlyDeletes {
    private static final Set<String> CONNECTORS_OF_WHOLE_ROWS = Set.of("mysql", "mariadb", "sqlserver", "db2");

    private KeyOnlyDeletes() {}

    /**
     * Judges a delete's old row. Its undeclared columns are evidence too.
     *
     * @param declared the row's members, by the table's columns
     */
    static boolean mayBe(Table table, JsonNode message, JsonNode row, @Nullable JsonNode[] declared) {
        JsonNode connector = ChangeMessage.event(message).find("source", "connector");
        if (connector != null && CONNECTORS_OF_WHOLE_ROWS.contains(connector.text())) {
            return false;
        }
        List<JsonNode> others = new ArrayList<>(row.children());
        for (String column : table.key()) {
            others.remove(declared[table.schema().indexOf(column)]);
        }
        if (connector == null) {
            // Debezium always names its connector. Other writers of its format invent no zeros.
            return others.stream().allMatch(JsonNode::isNull);
        }
        DebeziumField schema = DebeziumField.rowOf(message);
        if (!schema.isKnown() && hasBlankTimestamp(table, others, declared)) {
            return true;
        }
        return others.stream()
                .allMatch(value -> Placeholders.isBlank(value)
                        || schema.member(value.key()).hasDefault(value));
    }

    /** Without a schema, defaults look like values. A timestamp at the very start of 1970 gives them away. */
    private static boolean hasBlankTimestamp(Table table, List<JsonNode> others, @Nullable JsonNode[] declared) {
        for (int i = 0; i < declared.length; i++) {
            JsonNode value = declared[i];
            if (value != null
                    && table.schema().column(i).type().kind() == Kind.TIMESTAMP
                    && value.toString().equals("0")
                    && others.contains(value)) {
                return true;
            }
        }
        return others.stream().anyMatch(Placeholders::isEpoch);
    }
}
