package dev.cannery.cdc.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.debezium.engine.ChangeEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot and then the log, cut into parts. Only the end of a transaction is a position.
 *
 * <p>A snapshot that was interrupted is taken again, and the log then replays from where the <em>first</em> attempt
 * began: rows that it had delivered may have been deleted before the second.
 */
public final class Log implements AutoCloseable {
    /** A transaction of more changes than this is cut. */
    private static final int MOST_PENDING = 10_000;

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SNAPSHOT = "snapshot";
    private static final String SNAPSHOT_COMPLETED = "snapshot_completed";

    private final Map<String, String> settings;
    private final Notebook notebook;
    private final List<SourceRecord> pending = new ArrayList<>();
    private volatile Engine engine;
    private boolean retakingSnapshot;
    private boolean inTransaction;

    /** Changes of rows, and the position after them with the event that has it, if they reach one. */
    public record Part(
            List<SourceRecord> changes,
            @Nullable String position,
            @Nullable ChangeEvent<SourceRecord, SourceRecord> last) {}

    Log(Map<String, String> settings, Notebook notebook, boolean snapshot, @Nullable String position) {
        this.settings = settings;
        this.notebook = notebook;
        Optional<String> resumed = Optional.ofNullable(position).or(notebook::start);
        retakingSnapshot = snapshot && position == null && resumed.isPresent();
        engine = retakingSnapshot
                ? start("initial_only", Optional.empty(), Optional.empty())
                : start(snapshot && resumed.isEmpty() ? "initial" : "no_data", resumed, notebook.schemaHistory());
    }

    private Engine start(String snapshotMode, Optional<String> offset, Optional<Path> history) {
        Map<String, String> all = new HashMap<>(settings);
        all.put("snapshot.mode", snapshotMode);
        all.put("offset.storage", SeededOffsets.class.getName());
        offset.ifPresent(seed -> all.put(SeededOffsets.SEED, seed));
        all.put(
                "schema.history.internal",
                history.isPresent()
                        ? "io.debezium.storage.file.history.FileSchemaHistory"
                        : "io.debezium.relational.history.MemorySchemaHistory");
        history.ifPresent(file -> all.put(
                "schema.history.internal.file.filename", file.toAbsolutePath().toString()));
        return new Engine(all);
    }

    Part next() throws InterruptedException, IOException {
        while (true) {
            List<ChangeEvent<SourceRecord, SourceRecord>> events = engine.take();
            ChangeEvent<SourceRecord, SourceRecord> last = null;
            int whole = 0;
            for (ChangeEvent<SourceRecord, SourceRecord> event : events) {
                SourceRecord record = event.value();
                if (notebook.start().isEmpty()) {
                    notebook.startAt(position(record));
                }
                boolean snapshot = accept(record);
                if (retakingSnapshot && !snapshot) {
                    return replayFromStart();
                }
                if (!inTransaction && !endsInsideAChange()) {
                    whole = pending.size();
                    last = snapshot ? last : event;
                }
            }
            if (last == null && (events.isEmpty() || pending.size() >= MOST_PENDING)) {
                whole = pending.size() - (endsInsideAChange() ? 1 : 0);
            }
            if (whole > 0 || last != null) {
                return new Part(cut(whole), last == null ? null : position(last.value()), last);
            }
        }
    }

    /** Keeps a record if it changes a row, and says whether it belongs to a snapshot. */
    private boolean accept(SourceRecord record) {
        String operation = word(record, "op");
        if (!operation.isEmpty() && !operation.equals("m")) {
            pending.add(record);
        }
        String status = word(record, "status");
        inTransaction = status.isEmpty() ? inTransaction : status.equals("BEGIN");
        Map<String, ?> offset = record.sourceOffset();
        return operation.equals("r")
                || (offset.containsKey(SNAPSHOT) && !Boolean.TRUE.equals(offset.get(SNAPSHOT_COMPLETED)));
    }

    private static String word(SourceRecord record, String field) {
        return record.value() instanceof Struct value && value.schema().field(field) != null
                ? value.getString(field)
                : "";
    }

    private boolean endsInsideAChange() {
        return !pending.isEmpty() && TableReader.leavesItsKey(pending.get(pending.size() - 1));
    }

    private Part replayFromStart() throws IOException {
        engine.close();
        retakingSnapshot = false;
        engine = start("no_data", notebook.start(), notebook.schemaHistory());
        return new Part(cut(pending.size()), notebook.start().orElseThrow(), null);
    }

    private List<SourceRecord> cut(int count) {
        List<SourceRecord> changes = List.copyOf(pending.subList(0, count));
        pending.subList(0, count).clear();
        return changes;
    }

    private static String position(SourceRecord record) throws IOException {
        Map<String, ?> offset = new TreeMap<>(record.sourceOffset());
        offset.keySet().removeAll(Set.of(SNAPSHOT, SNAPSHOT_COMPLETED));
        return JSON.writeValueAsString(offset);
    }

    void acknowledge(Part part) {
        if (part.last() != null) {
            engine.acknowledge(part.last());
        }
    }

    @Override
    public void close() throws IOException {
        engine.close();
    }
}
