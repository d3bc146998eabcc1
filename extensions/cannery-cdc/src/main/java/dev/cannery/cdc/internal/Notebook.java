package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.jdbc.api.DigestSet;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a stream must remember before the run commits a position that depends on it: its name on the server, the place in
 * the log at which it first started, and the definitions that positions refer to.
 */
final class Notebook {
    private static final String NAME = "name";
    private static final String START = "start";
    private static final String DEFINITION = "definition ";

    private final Optional<Path> file;
    private final Map<String, String> entries = new TreeMap<>();
    private boolean changed;

    Notebook(Optional<Path> folder) {
        this.file = folder.map(own -> own.resolve("stream.properties"));
        file.ifPresent(path -> entries.putAll(DurableFiles.read(path)));
        changed = entries.putIfAbsent(
                        NAME, "cannery_" + UUID.randomUUID().toString().replace("-", ""))
                == null;
    }

    boolean isDurable() {
        return file.isPresent();
    }

    String name() {
        return requireNonNull(entries.get(NAME));
    }

    /** The first position, if the stream has ever started. */
    Optional<String> start() {
        return Optional.ofNullable(entries.get(START));
    }

    void startAt(String position) {
        changed |= entries.putIfAbsent(START, position) == null;
    }

    /** Whether a position of version 1 is of this table. It listed them with their schemas. */
    boolean version1Has(String table) {
        return Stream.of(entries.getOrDefault("subject", "")
                        .replace(" (without REPLICA IDENTITY FULL)", "")
                        .split(", "))
                .anyMatch(name -> ("." + name).toLowerCase(Locale.ROOT).endsWith("." + table.toLowerCase(Locale.ROOT)));
    }

    /** Keeps a definition, and gives the id by which to ask for it. */
    String keep(Definition definition) {
        String text = definition.text();
        String id = DigestSet.hex(text);
        changed |= entries.put(DEFINITION + id, text) == null;
        return id;
    }

    Optional<Definition> definition(String id) {
        return Optional.ofNullable(entries.get(DEFINITION + id)).map(Definition::parse);
    }

    void keepOnly(Collection<String> ids) {
        changed |= entries.keySet()
                .removeIf(key -> key.startsWith(DEFINITION) && !ids.contains(key.substring(DEFINITION.length())));
    }

    void save() {
        if (changed) {
            file.ifPresent(path -> DurableFiles.write(path, entries));
            changed = false;
        }
    }
}
