package dev.cannery.codegen.internal.check.lock;

import dev.cannery.api.plan.CatalogException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One build's use of the lock file: it decides between a server and the lock, and records what the server said. */
public final class SchemaLock {
    public static final String FILE_NAME = "schemas.lock.json";

    private final Path path;
    private final boolean frozen;
    private final boolean offline;
    private final Map<List<String>, Map<String, LockedTable>> answers = new HashMap<>();
    private @Nullable LockFile file;
    private boolean changed;

    /** Asks a server for a source's tables, by name. */
    @FunctionalInterface
    public interface Fetch {
        Map<String, LockedTable> tables() throws CatalogException;
    }

    /** Where one source's messages go. */
    public interface Report {
        void info(String message);

        void warning(String message, String hint);

        void error(String message, String hint);
    }

    /**
     * @param folder the folder of the pipelines
     * @param frozen whether each schema must be fetched and be as the lock has it
     * @param offline whether no server may be asked
     */
    public SchemaLock(Path folder, boolean frozen, boolean offline) {
        this.path = folder.resolve(FILE_NAME);
        this.frozen = frozen;
        this.offline = offline;
    }

    /**
     * A source's tables, or none after an error has been reported.
     *
     * @param from what is asked for, with nothing secret in it
     */
    public Map<String, LockedTable> tables(String pipeline, String source, String from, Fetch fetch, Report report) {
        Map<String, LockedTable> tables = answer(pipeline, source, from, fetch, report);
        answers.put(List.of(pipeline, source), tables);
        return tables;
    }

    /** The tables that each source has been given in this build, by pipeline and source. */
    public Map<List<String>, Map<String, LockedTable>> answers() {
        return Map.copyOf(answers);
    }

    /** Whether it asks the servers, and takes up what has changed. */
    public boolean isLive() {
        return !frozen && !offline;
    }

    private Map<String, LockedTable> answer(String pipeline, String source, String from, Fetch fetch, Report report) {
        LockFile lock;
        try {
            lock = file();
        } catch (IOException e) {
            report.error(
                    "cannot read " + FILE_NAME + ": " + e.getMessage(),
                    "restore it, or delete it and build where the servers can be reached");
            return Map.of();
        }
        LockedSource locked =
                lock.pipelines().getOrDefault(pipeline, new TreeMap<>()).get(source);
        boolean usable = locked != null && locked.from().equals(from);
        Map<String, LockedTable> fallback = locked != null && usable ? locked.tables() : Map.of();
        String lacks = FILE_NAME + " has no schema from " + from;
        if (offline && frozen) {
            report.error(
                    "the build is offline, so it cannot check that the schema is still that of the frozen " + FILE_NAME,
                    "add -Dtransform.offline=false to ask the server, or leave -Dtransform.frozen out to use the lock unchecked");
            return Map.of();
        } else if (offline) {
            if (!usable) {
                report.error(
                        "the build is offline, and " + lacks,
                        "build once with -Dtransform.offline=false, and commit the lock");
            }
            return fallback;
        }

        LockedSource fetched;
        try {
            fetched = new LockedSource(from, fetch.tables());
        } catch (CatalogException e) {
            if (e.reason() == CatalogException.Reason.REFUSED) {
                report.error(String.valueOf(e.getMessage()), "");
                return Map.of();
            } else if (frozen) {
                report.error(
                        e.getMessage() + ", so the frozen " + FILE_NAME + " cannot be checked",
                        "to build from the lock unchecked, use -Dtransform.offline in the place of -Dtransform.frozen");
                return Map.of();
            } else if (!usable) {
                report.error(
                        e.getMessage() + ", and " + lacks,
                        "build once where the server can be reached and commit the lock, or declare the schema's fields");
            } else if (e.reason() == CatalogException.Reason.UNREACHABLE) {
                report.warning(e.getMessage() + "; using " + FILE_NAME, "the schema may have changed since");
            } else {
                report.info(e.getMessage() + "; using " + FILE_NAME);
            }
            return fallback;
        }

        List<String> changes = fetched.changesSince(locked);
        if (frozen && !changes.isEmpty()) {
            report.error(
                    FILE_NAME + " is frozen, but the schema has changed: " + String.join("; ", changes),
                    "build without -Dtransform.frozen, and commit the lock");
            return Map.of();
        } else if (!changes.isEmpty()) {
            changes.forEach(change -> report.info(FILE_NAME + ": " + change));
            lock.pipelines().computeIfAbsent(pipeline, name -> new TreeMap<>()).put(source, fetched);
            changed = true;
        }
        return fetched.tables();
    }

    /** Drops the entries that this build did not ask for. Only a build that planned every source may do so. */
    public void dropUnused() throws IOException {
        if (isLive()) {
            Map<String, TreeMap<String, LockedSource>> pipelines = file().pipelines();
            pipelines.forEach((pipeline, sources) ->
                    changed |= sources.keySet().removeIf(source -> !answers.containsKey(List.of(pipeline, source))));
            pipelines.values().removeIf(Map::isEmpty);
        }
    }

    /** Writes the file, if anything in it has changed. */
    public void save() throws IOException {
        if (changed) {
            file().write(path);
            changed = false;
        }
    }

    private LockFile file() throws IOException {
        if (file == null) {
            file = LockFile.read(path);
        }
        return file;
    }
}
