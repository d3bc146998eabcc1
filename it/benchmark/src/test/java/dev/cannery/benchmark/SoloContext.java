package dev.cannery.benchmark;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;

/** The context of a formula's node: one thread, no params, and nothing shared but for closing it. */
final class SoloContext implements RunContext {
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @Override
    public String node() {
        return "formula";
    }

    @Override
    public String resolve(Setting setting) {
        throw new IllegalArgumentException("a formula has no settings");
    }

    @Override
    public Object param(String name) {
        throw new IllegalArgumentException("a formula has no params");
    }

    @Override
    public Optional<Path> stateFolder() {
        return Optional.empty();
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
    public void count(String what, long amount) {}

    @Override
    public void note(String remark) {}

    @Override
    public <T extends AutoCloseable> T shared(Class<T> type, Object key, Supplier<T> maker) {
        T made = maker.get();
        opened.push(made);
        return made;
    }

    void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }
}
