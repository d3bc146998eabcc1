package dev.cannery.state.internal;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.function.Values;
import dev.cannery.internal.graph.Shelves;
import dev.cannery.internal.run.DurableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** The one file in which all of a run's nests keep their rows. Under {@code --state} it changes only on a commit. */
final class Store implements DurableState, Shelves {
    private static final int VERSION = 1;
    private static final int CACHE_MEGABYTES = 64;
    private static final int LEAST_FILL_PERCENT = 50;
    private static final int COMPACTION_BYTES = 1 << 20;

    private final MVStore store;
    private final Path file;
    private final Map<String, String> layouts = new TreeMap<>();
    private final List<Journal> journals = new ArrayList<>();

    private Store(MVStore store, Path file) {
        this.store = store;
        this.file = file;
    }

    static Store of(RunContext context) {
        return (Store) context.shared(DurableState.class, FILE, () -> context.stateFolder()
                .map(own -> durable(own.resolveSibling(FILE)))
                .orElseGet(Store::temporary));
    }

    private static Store durable(Path file) {
        MVStore store = open(new MVStore.Builder().autoCommitDisabled().autoCommitBufferSize(0), file);
        // Every commit is forced to disk, so the space of older ones is free at once.
        store.setRetentionTime(0);
        return new Store(store, file);
    }

    /** The file loses its name at once, so that no kind of exit can leave it behind. */
    private static Store temporary() {
        try {
            Path file = Files.createTempFile("cannery-", ".mv");
            try {
                return new Store(open(new MVStore.Builder(), file), file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new RunException("cannot make a temporary file for state: " + e, e);
        }
    }

    private static MVStore open(MVStore.Builder builder, Path file) {
        try {
            return builder.fileName(file.toAbsolutePath().toString())
                    .cacheSize(CACHE_MEGABYTES)
                    .open();
        } catch (MVStoreException e) {
            throw new RunException("cannot open " + file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void declare(String node, String layout) {
        layouts.put(node, layout);
    }

    @Override
    public Values values(String name) {
        return new StoredValues(map(name));
    }

    @Override
    public Groups groups(String name) {
        return new StoredGroups(map(name));
    }

    private MVMap<byte[], byte[]> map(String name) {
        return store.openMap(
                name, new MVMap.Builder<byte[], byte[]>().keyType(Bytes.TYPE).valueType(Bytes.TYPE));
    }

    /** Opens a journal that is forced to disk before the sinks commit, and emptied after the state has. */
    Journal journal(Path path) throws IOException {
        Journal journal = new Journal(path);
        journals.add(journal);
        return journal;
    }

    @Override
    public Map<String, String> load() {
        Map<String, String> stored = store.openMap("layouts");
        if (stored.isEmpty()) {
            stored.putAll(layouts);
            store.setStoreVersion(VERSION);
            save();
        } else if (store.getStoreVersion() != VERSION) {
            throw misfit(
                    "has format " + store.getStoreVersion() + ", but this version of Cannery reads format " + VERSION);
        }
        Set<String> nodes = new TreeSet<>(stored.keySet());
        nodes.addAll(layouts.keySet());
        for (String node : nodes) {
            if (!Objects.equals(stored.get(node), layouts.get(node))) {
                throw misfit("does not fit node '" + node + "'\n  it was written for: "
                        + stored.getOrDefault(node, "no such nest") + "\n  this jar has:       "
                        + layouts.getOrDefault(node, "no such nest"));
            }
        }
        return new HashMap<>(positions());
    }

    private RunException misfit(String how) {
        return new RunException("the state in " + file + " " + how
                + "\nRun the jar that wrote it, or give --state an empty folder to start from the beginning.");
    }

    private Map<String, String> positions() {
        return store.openMap("positions");
    }

    @Override
    public void prepare() throws IOException {
        for (Journal journal : journals) {
            journal.force();
        }
    }

    @Override
    public void commit(Map<String, String> positions) throws IOException {
        positions().putAll(positions);
        store.compact(LEAST_FILL_PERCENT, COMPACTION_BYTES);
        save();
        for (Journal journal : journals) {
            journal.settle();
        }
    }

    private void save() {
        store.commit();
        store.sync();
    }

    /** Drops whatever was not committed. */
    @Override
    public void close() throws IOException {
        store.closeImmediately();
        for (Journal journal : journals) {
            journal.close();
        }
    }
}
