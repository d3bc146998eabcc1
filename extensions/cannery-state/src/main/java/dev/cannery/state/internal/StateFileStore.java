package dev.cannery.state.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.function.Values;
import dev.cannery.internal.graph.StateBackend;
import dev.cannery.internal.run.state.DurableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** The one file in which all of a run's nests keep their rows. Under {@code --state} it changes only on a commit. */
final class StateFileStore implements DurableState, StateBackend {
    private static final int VERSION = 1;
    private static final int CACHE_MEGABYTES = 64;
    private static final int LEAST_FILL_PERCENT = 50;
    private static final int COMPACTION_BYTES = 1 << 20;

    private final MVStore store;
    private final Path file;
    private final Map<String, String> layouts = new TreeMap<>();
    private final Map<String, Journal> journals = new HashMap<>();
    private final Map<String, List<Sink.Contents>> contents = new HashMap<>();
    private long lastCommit;

    private StateFileStore(MVStore store, Path file) {
        this.store = store;
        this.file = file;
    }

    static StateFileStore of(RunContext context) {
        return (StateFileStore) context.shared(DurableState.class, FILE, () -> context.stateFolder()
                .map(own -> durable(own.resolveSibling(FILE)))
                .orElseGet(StateFileStore::temporary));
    }

    static StateFileStore durable(Path file) {
        MVStore store;
        try {
            store = new MVStore.Builder()
                    .adoptFileStore(new ScannedFile(DurableFiles.createPrivate(file), CACHE_MEGABYTES))
                    .autoCommitDisabled()
                    .autoCommitBufferSize(0)
                    .open();
        } catch (IOException | MVStoreException e) {
            throw new RunException("cannot open " + file + ": " + e.getMessage(), e);
        }
        // Every commit is forced to disk, so the space of older ones is free at once.
        store.setRetentionTime(0);
        return new StateFileStore(store, file);
    }

    /** The file loses its name at once, so that no kind of exit can leave it behind. */
    private static StateFileStore temporary() {
        try {
            Path file = Files.createTempFile("cannery-", ".mv");
            try {
                return new StateFileStore(
                        new MVStore.Builder()
                                .fileName(file.toString())
                                .cacheSize(CACHE_MEGABYTES)
                                .open(),
                        file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException | MVStoreException e) {
            throw new RunException("cannot make a temporary file for state: " + e, e);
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
    Journal journal(String node, Path path) throws IOException {
        Journal journal = new Journal(path);
        journals.put(node, journal);
        return journal;
    }

    @Override
    public Map<String, String> load(Predicate<String> rebuilds) {
        lastCommit = Long.parseLong(DurableFiles.read(lastCommitFile()).getOrDefault("commit", "0"));
        if (store.getCurrentVersion() < lastCommit) {
            throw new RunException(
                    "the state in " + file + " is damaged: it ends at commit " + store.getCurrentVersion()
                            + ", but commit " + lastCommit + " was made"
                            + "\nRestore the whole folder, or give --state an empty one to start from the beginning.");
        }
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
        nodes.removeIf(node -> Objects.equals(stored.get(node), layouts.get(node)));
        for (String node : nodes) {
            if (rebuilds.test(node)) {
                forget(node, stored);
            } else {
                throw misfit("does not fit node '" + node + "'\n  it was written for: "
                        + stored.getOrDefault(node, "no such nest") + "\n  this jar has:       "
                        + layouts.getOrDefault(node, "no such nest"));
            }
        }
        return new HashMap<>(positions());
    }

    /** Takes effect with the next commit, which also records that the node's tables must be read again. */
    private void forget(String node, Map<String, String> stored) {
        for (String name : store.getMapNames()) {
            if (ChangeNest.sideNames(node).stream().flatMap(Side::storedNames).anyMatch(name::equals)) {
                map(name).clear();
            }
        }
        Optional.ofNullable(journals.get(node)).ifPresent(Journal::takeDoubts);
        stored.compute(node, (unused, old) -> layouts.get(node));
    }

    @Override
    public Set<String> nodes() {
        return layouts.keySet();
    }

    void offer(String node, List<Sink.Contents> inputs) {
        contents.put(node, inputs);
    }

    @Override
    public Sink.Contents contents(String node, int input) {
        return requireNonNull(contents.get(node)).get(input);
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
        for (Journal journal : journals.values()) {
            journal.force();
        }
    }

    @Override
    public void commit(Map<String, String> positions) throws IOException {
        positions().putAll(positions);
        store.compact(LEAST_FILL_PERCENT, COMPACTION_BYTES);
        save();
        for (Journal journal : journals.values()) {
            journal.settle();
        }
    }

    private void save() {
        store.commit();
        store.sync();
        if (store.getCurrentVersion() != lastCommit) {
            lastCommit = store.getCurrentVersion();
            DurableFiles.write(lastCommitFile(), Map.of("commit", Long.toString(lastCommit)));
        }
    }

    /** A damaged store opens at the last commit that is whole. Only a number kept outside it can show that. */
    private Path lastCommitFile() {
        return file.resolveSibling("last-commit.properties");
    }

    /**
     * Drops whatever was not committed, which an orderly close would save. But only an orderly one records which pages the
     * last commit has replaced; without it, the space of the commit before is never free again.
     */
    @Override
    public void close() throws IOException {
        if (store.isClosed() || lastCommit == 0 || store.hasUnsavedChanges()) {
            store.closeImmediately();
        } else {
            store.close();
        }
        for (Journal journal : journals.values()) {
            journal.close();
        }
    }
}
