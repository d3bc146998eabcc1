package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.TextCell;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and looks into lists and maps. Keys are matched by value, so {@code 1}, {@code 1u} and {@code 1.0} are one key. */
public final class Containers {
    private Containers() {}

    public static List<@Nullable Object> list(@Nullable Object[] elements) {
        return Arrays.asList(elements);
    }

    /** A map of keys and values that take turns. */
    public static Map<Object, @Nullable Object> map(List<?> keysAndValues) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        Set<Object> seen = new HashSet<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            Object key = keysAndValues.get(i);
            if (key == null || key instanceof List || key instanceof Map) {
                throw new BadRowException(
                        "a map's key cannot be " + (key == null ? "null" : "a " + DynamicType.of(key)));
            } else if (!seen.add(identity(key))) {
                throw new BadRowException("a map's key is repeated", key);
            }
            map.put(key instanceof JsonNumber number ? number.plain() : key, keysAndValues.get(i + 1));
        }
        return map;
    }

    /** An object whose {@code equals} is that of {@link Comparisons#equal}, for a scalar other than NaN. */
    static Object identity(Object value) {
        if (value instanceof Number number && !(value instanceof Double real && !Double.isFinite(real))) {
            return Decimals.exact(number).stripTrailingZeros();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : Values.plain(value);
    }

    @SuppressWarnings("unchecked") // The compiler appends only to lists that it made for the purpose.
    public static void append(List<?> list, @Nullable Object element) {
        ((List<@Nullable Object>) list).add(element);
    }

    @Total
    public static List<@Nullable Object> concat(List<?> first, List<?> second) {
        List<@Nullable Object> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }

    /** What a loop goes over: a list's elements, or a map's keys. */
    public static List<?> range(Object container) {
        return container instanceof Map<?, ?> map
                ? new ArrayList<>(map.keySet())
                : Values.expect(List.class, container);
    }

    public static long size(Object value) {
        if (value instanceof String text) {
            return text.codePointCount(0, text.length());
        } else if (value instanceof byte[] bytes) {
            return bytes.length;
        } else if (value instanceof List<?> list) {
            return list.size();
        } else if (value instanceof Map<?, ?> map) {
            return map.size();
        }
        throw Values.unsupported("size", value);
    }

    public static int checkIndex(long index, int size) {
        if (index < 0 || index >= size) {
            throw new BadRowException("index out of range for a list of " + size, index);
        }
        return (int) index;
    }

    public static @Nullable Object get(Object container, Object key) {
        if (container instanceof Map<?, ?> map) {
            Object own = find(map, key);
            if (own == null) {
                throw noSuchKey(key);
            }
            return map.get(own);
        } else if (container instanceof List<?> list && key instanceof Number number) {
            if (!Comparisons.equal(number, number.longValue())) {
                throw new BadRowException("expected a whole number as an index", key);
            }
            return list.get(checkIndex(number.longValue(), list.size()));
        }
        throw Values.unsupported("[]", container, key);
    }

    /** Whether a list has this element, or a map this key. */
    public static boolean contains(Object container, @Nullable Object value) {
        if (container instanceof Map<?, ?> map) {
            return value != null && find(map, value) != null;
        }
        for (Object element : range(container)) {
            if (Comparisons.equal(element, value)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this is a map with this key. */
    @Total
    public static boolean has(@Nullable Object container, Object key) {
        return container instanceof Map<?, ?> map && find(map, key) != null;
    }

    /** The map's own key that equals this one. */
    static @Nullable Object find(Map<?, ?> map, Object key) {
        if (map.containsKey(key)) {
            return key;
        } else if (!(key instanceof String)) {
            for (Object own : map.keySet()) {
                if (Comparisons.equal(own, key)) {
                    return own;
                }
            }
        }
        return null;
    }

    /** The position of a key in a map whose keys are text, or -1. */
    public static int indexOf(MapCell map, TextCell key) {
        int index = map.size() - 1;
        while (index >= 0 && !Slices.equal((TextCell) map.key(index), key)) {
            index--;
        }
        return index;
    }

    /** The position of a key in a map whose keys are signed integers, or -1. */
    public static int indexOf(MapCell map, long key) {
        int index = map.size() - 1;
        while (index >= 0 && ((IntegerCell) map.key(index)).get() != key) {
            index--;
        }
        return index;
    }

    public static Cell value(MapCell map, TextCell key) {
        int index = indexOf(map, key);
        if (index < 0) {
            throw noSuchKey(key);
        }
        return map.value(index);
    }

    public static Cell value(MapCell map, long key) {
        int index = indexOf(map, key);
        if (index < 0) {
            throw noSuchKey(key);
        }
        return map.value(index);
    }

    private static BadRowException noSuchKey(Object key) {
        return new BadRowException("no such key", key);
    }
}
