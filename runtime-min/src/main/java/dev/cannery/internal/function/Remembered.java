package dev.cannery.internal.function;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** What has lately been made of texts, such as the patterns that come from a column. Any thread may use it. */
public final class Remembered<T> {
    private static final int MOST = 256;

    private final Map<String, T> recent = new ConcurrentHashMap<>();

    public T get(String source, Function<String, T> maker) {
        T made = recent.get(source);
        if (made == null) {
            made = maker.apply(source);
            if (recent.size() >= MOST) {
                recent.clear();
            }
            recent.put(source, made);
        }
        return made;
    }
}
