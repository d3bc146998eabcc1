package dev.cannery.internal.file;

import dev.cannery.api.plan.TextOptions;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import dev.cannery.internal.connector.ConnectorServices;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A run's context, as far as files need one. */
public final class FakeRun implements RunContext {
    public final Map<String, Long> counts = new ConcurrentHashMap<>();
    public final Set<String> notes = new LinkedHashSet<>();
    private final Map<Object, Object> shared = new ConcurrentHashMap<>();
    private final Optional<Path> state;

    public FakeRun() {
        this(null);
    }

    FakeRun(Path state) {
        this.state = Optional.ofNullable(state);
    }

    /** An options record with these components, and no others. */
    public static <R extends Record> R options(Class<R> type, Object path, Map<String, ?> given) {
        Object[] arguments = Arrays.stream(type.getRecordComponents())
                .map(component -> switch (component.getName()) {
                    case "path" -> Setting.of(path.toString());
                    case "text" -> options(TextOptions.class, path, given);
                    default -> Optional.ofNullable(given.get(component.getName()));
                })
                .toArray();
        try {
            return type.cast(type.getConstructors()[0].newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String node() {
        return "node";
    }

    @Override
    public String resolve(Setting setting) {
        return setting.toString();
    }

    @Override
    public Object param(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Path> stateFolder() {
        return state;
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public boolean isTrial() {
        return false;
    }

    @Override
    public void count(String what, long amount) {
        counts.merge(what, amount, Long::sum);
    }

    @Override
    public void note(String remark) {
        notes.add(remark);
    }

    @Override
    public <T extends AutoCloseable> T shared(Class<T> type, Object key, Supplier<T> maker) {
        return type.cast(shared.computeIfAbsent(List.of(type, key), absent -> maker.get()));
    }

    @Override
    public <T> T provide(Class<T> type) {
        return ConnectorServices.provide(type, this);
    }
}
