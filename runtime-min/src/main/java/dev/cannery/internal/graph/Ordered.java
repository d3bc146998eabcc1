package dev.cannery.internal.graph;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets generated code write values whose parts keep their written order. */
public final class Ordered {
    private Ordered() {}

    /** A wide schema, from parts that each fit a method. */
    public static Schema concat(Schema first, Schema second) {
        List<Column> columns = new ArrayList<>(first.columns());
        columns.addAll(second.columns());
        return Schema.of(columns);
    }

    public static <K, V> Map<K, V> map(List<? extends K> keys, List<? extends V> values) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return Collections.unmodifiableMap(map);
    }
}
