package dev.cannery.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.JsonCell;
import dev.cannery.internal.value.json.JsonCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows constant keys into JSON, as {@code doc.user.name} does, and makes a dynamic value only of what it finds. */
public final class JsonKeys {
    private final List<String> keys;
    private final byte[][] names;

    public JsonKeys(List<String> keys) {
        this.keys = keys;
        names = new byte[keys.size()][];
        for (int i = 0; i < names.length; i++) {
            names[i] = keys.get(i).getBytes(UTF_8);
        }
    }

    /** As {@link Containers#get} for each key in turn, where a null on the way gives null. */
    public @Nullable Object get(JsonCell json, JsonCursor cursor, JsonCell scratch) {
        cursor.open(json.array(), json.offset(), CodePoints.end(json));
        boolean found = true;
        for (int i = 0; found && i < names.length; i++) {
            found = cursor.toMember(names[i]) && !cursor.isAbsent();
        }
        if (found) {
            cursor.view(scratch);
            return Values.of(scratch);
        }
        Object value = DynamicJson.read(json);
        for (int i = 0; value != null && i < names.length; i++) {
            value = Containers.get(value, keys.get(i));
        }
        return value;
    }
}
