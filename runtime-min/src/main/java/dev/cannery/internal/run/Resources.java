package dev.cannery.internal.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a run has opened. Closing it closes everything, last first, and then throws the first failure. */
public final class Resources implements AutoCloseable {
    private final Deque<Owned> opened = new ArrayDeque<>();
    private final Map<List<Object>, AutoCloseable> shared = new HashMap<>();

    private record Owned(String node, AutoCloseable resource) {}

    public synchronized <T extends AutoCloseable> T add(String node, T resource) {
        opened.push(new Owned(node, resource));
        return resource;
    }

    /** The one object of this class and key. It is closed after everything that may use it. */
    synchronized <T extends AutoCloseable> T shared(String node, Class<T> type, Object key, Supplier<T> maker) {
        List<Object> identity = List.of(type, key);
        AutoCloseable resource = shared.get(identity);
        if (resource == null) {
            resource = maker.get();
            shared.put(identity, resource);
            opened.addLast(new Owned(node, resource));
        }
        return type.cast(resource);
    }

    /** The shared object of this class and key, if anyone has asked for it. */
    public synchronized <T> @Nullable T find(Class<T> type, Object key) {
        return type.cast(shared.get(List.of(type, key)));
    }

    private synchronized @Nullable Owned next() {
        return opened.poll();
    }

    @Override
    public void close() {
        RuntimeException first = null;
        for (Owned owned = next(); owned != null; owned = next()) {
            try {
                owned.resource().close();
            } catch (Exception e) {
                first = first == null ? Failures.of(owned.node(), e) : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
