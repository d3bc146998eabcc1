package dev.cannery.internal.function.js;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plain object, and the named properties of any other. */
public sealed class JsObject permits JsArray, JsDate, Opaque {
    private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();

    /** An own property, or undefined. */
    public final @Nullable Object get(String key) {
        return properties.getOrDefault(key, Undefined.VALUE);
    }

    public final void put(String key, @Nullable Object value) {
        properties.put(key, value);
    }

    final boolean has(String key) {
        return properties.containsKey(key);
    }

    final void remove(String key) {
        properties.remove(key);
    }

    /** The keys in JavaScript's order: those that are indexes by value, and then the others as they were added. */
    public final List<String> keys() {
        List<String> keys = new ArrayList<>(properties.keySet());
        for (String key : properties.keySet()) {
            if (index(key) >= 0) {
                keys.sort(Comparator.comparingLong(each -> index(each) < 0 ? Long.MAX_VALUE : index(each)));
                break;
            }
        }
        return keys;
    }

    /** The array index that a key spells, or -1. */
    public static long index(String key) {
        if (key.isEmpty() || key.length() > 10 || (key.charAt(0) == '0' && key.length() > 1)) {
            return -1;
        }
        long index = 0;
        for (int i = 0; i < key.length(); i++) {
            char digit = key.charAt(i);
            if (digit < '0' || digit > '9') {
                return -1;
            }
            index = index * 10 + digit - '0';
        }
        return index < 0xFFFF_FFFFL ? index : -1;
    }
}
