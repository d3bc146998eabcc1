package dev.cannery.internal.graph;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets generated code write a map whose entries keep their written order. */
public final class Ordered {
    private Ordered() {}

    public static <K, V> Map<K, V> map(List<? extends K> keys, List<? extends V> values) {
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            map.put(keys.get(i), values.get(i));
        }
        return Collections.unmodifiableMap(map);
    }
}
