package dev.cannery.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Buffer;
import dev.cannery.internal.value.json.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The table that a file of Debezium messages leaves. */
final class Target {
    private Target() {}

    /** If {@code exact}, every old row must be the very row that the table holds, and no insert may find one. */
    static Collection<String> apply(Path log, List<String> key, boolean exact) throws IOException {
        Map<List<String>, String> rows = new LinkedHashMap<>();
        for (String line : Files.readAllLines(log)) {
            JsonNode before = JsonNode.parse(line).find("before");
            JsonNode after = JsonNode.parse(line).find("after");
            String held = rows.remove(key(before == null ? after : before, key));
            if (exact) {
                assertThat(held).as(line).isEqualTo(before == null ? null : text(before));
            }
            if (after != null) {
                rows.put(key(after, key), text(after));
            }
        }
        return rows.values();
    }

    private static List<String> key(JsonNode row, List<String> key) {
        return key.stream().map(column -> text(row.member(column))).toList();
    }

    private static String text(JsonNode value) {
        Buffer out = new Buffer(64);
        value.write(out);
        return out.toString();
    }
}
