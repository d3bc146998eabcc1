package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.run.StateFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What a stream must remember before its first row reaches a sink, and so cannot leave to the run's commits: its name
 * on the server, what it captures, and the place in the log at which it first started.
 */
final class Notebook {
    static final String START_AGAIN = "give --state an empty folder to start from a new snapshot";

    private static final String NAME = "name";
    private static final String SUBJECT = "subject";
    private static final String START = "start";

    private final Optional<Path> folder;
    private final Map<String, String> entries = new TreeMap<>();

    Notebook(Optional<Path> folder) {
        this.folder = folder;
        file().ifPresent(file -> entries.putAll(StateFile.read(file)));
        entries.putIfAbsent(NAME, "cannery_" + UUID.randomUUID().toString().replace("-", ""));
    }

    private Optional<Path> file() {
        return folder.map(own -> own.resolve("stream.properties"));
    }

    /** The file for the definitions of the tables at each point of the log, if the run has state. */
    Optional<Path> schemaHistory() {
        return folder.map(own -> own.resolve("schema-history.jsonl"));
    }

    boolean isDurable() {
        return folder.isPresent();
    }

    String name() {
        return requireNonNull(entries.get(NAME));
    }

    /** Records what is captured. Once the stream has started, that can no longer change. */
    void settle(String subject) {
        if (start().isPresent() && !subject.equals(entries.get(SUBJECT))) {
            throw new RunException("--state was written for " + entries.get(SUBJECT) + ", but this run captures "
                    + subject + "; " + START_AGAIN);
        }
        put(SUBJECT, subject);
    }

    Optional<String> start() {
        return Optional.ofNullable(entries.get(START));
    }

    void startAt(String offset) {
        put(START, offset);
    }

    private void put(String key, String value) {
        entries.put(key, value);
        file().ifPresent(file -> StateFile.write(file, entries));
    }
}
