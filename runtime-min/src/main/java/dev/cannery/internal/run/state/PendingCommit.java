package dev.cannery.internal.run.state;

import dev.cannery.api.run.DurableFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A commit that has begun: the positions that hold once it is done, and the receipts by which a later run can tell how
 * far it came. It is on disk from before the first of those sinks commits until the positions are saved.
 *
 * @param receipts by sink, in the order in which the sinks commit
 */
record PendingCommit(Map<String, String> positions, Map<String, String> receipts) {
    private static final String POSITION = "position of ";

    static Optional<PendingCommit> read(Path file) {
        Map<String, String> entries = DurableFiles.read(file);
        PendingCommit commit = new PendingCommit(new HashMap<>(), new LinkedHashMap<>());
        entries.forEach((name, value) -> {
            if (name.startsWith(POSITION)) {
                commit.positions.put(name.substring(POSITION.length()), value);
            }
        });
        for (int i = 0; entries.containsKey("sink " + i); i++) {
            commit.receipts.put(entries.get("sink " + i), entries.get("receipt " + i));
        }
        return entries.isEmpty() ? Optional.empty() : Optional.of(commit);
    }

    void write(Path file) {
        Map<String, String> entries = new HashMap<>();
        positions.forEach((source, position) -> entries.put(POSITION + source, position));
        int index = 0;
        for (Map.Entry<String, String> receipt : receipts.entrySet()) {
            entries.put("sink " + index, receipt.getKey());
            entries.put("receipt " + index++, receipt.getValue());
        }
        DurableFiles.write(file, entries);
    }
}
