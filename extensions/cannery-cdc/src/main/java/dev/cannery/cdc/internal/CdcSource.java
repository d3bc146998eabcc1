package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Setting;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.jdbc.internal.database.Access;
import dev.cannery.jdbc.internal.database.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Captures some tables of one server. Its position is Debezium's offset, as JSON. */
public final class CdcSource implements Source<Log.Part> {
    private final RunContext context;
    private final Access access;
    private final List<Capture> captures;
    private final boolean snapshot;
    private final Map<String, String> usersSettings = new HashMap<>();
    private final Notebook notebook;
    /** By qualified name, in the order of the source's outputs. */
    private final Map<String, Watched> tables = new LinkedHashMap<>();

    private final Map<String, String> settings = new HashMap<>();
    private @Nullable Server server;
    private volatile @Nullable Log log;
    private volatile @Nullable String position;
    private Log.@Nullable Part reached;

    public CdcSource(
            RunContext context,
            Access access,
            List<Capture> captures,
            boolean snapshot,
            Map<String, Setting> properties) {
        this.context = context;
        this.access = access;
        this.captures = captures;
        this.snapshot = snapshot;
        this.notebook = new Notebook(context.stateFolder());
        properties.forEach((name, value) -> usersSettings.put(name, context.resolve(value)));
    }

    @Override
    public void open() {
        Address address = Address.parse(context.resolve(access.url()))
                .orElseThrow(() -> new RunException("cdc cannot capture from this URL; write " + Address.FORM));
        Database database = access.resolve(context);
        Server found = address.isPostgres()
                ? new Postgres(database, Optional.ofNullable(usersSettings.get("slot.name")))
                : new MySql(database);
        found.check(notebook, context);
        for (Capture capture : captures) {
            String name = found.qualify(capture.table().name());
            if (tables.put(name, new Watched(capture, found, context)) != null) {
                throw new RunException("table '" + name + "' is named twice");
            }
        }
        notebook.settle(tables.entrySet().stream()
                .map(table ->
                        table.getKey() + (table.getValue().hasWholeOldRows() ? "" : " (without REPLICA IDENTITY FULL)"))
                .sorted()
                .collect(joining(", ")));
        configure(address);
        settings.putAll(found.settings(address, notebook, tables.keySet()));
        usersSettings.forEach((name, value) -> settings.merge(
                name, value, (ours, theirs) -> name.equals("converters") ? theirs + "," + ours : theirs));
        server = found;
    }

    private void configure(Address address) {
        address.parameters().forEach((name, value) -> settings.put("database." + name, value));
        settings.put("database.hostname", address.host());
        settings.put("database.port", address.port());
        access.username().ifPresent(name -> settings.put("database.user", context.resolve(name)));
        access.password().ifPresent(secret -> settings.put("database.password", context.resolve(secret)));
        settings.put("name", notebook.name());
        settings.put("topic.prefix", notebook.name());
        settings.put(
                "table.include.list",
                tables.keySet().stream().map(Pattern::quote).collect(joining(",")));
        settings.put("decimal.handling.mode", "string");
        settings.put("time.precision.mode", "adaptive_time_microseconds");
        settings.put("tombstones.on.delete", "false");
        settings.put("skipped.operations", "none");
        settings.put("provide.transaction.metadata", "true");
        settings.put("heartbeat.interval.ms", "1000");
        settings.put("poll.interval.ms", "50");
        // The engine would start again from an offset that the run has long passed.
        settings.put("errors.max.retries", "0");
    }

    @Override
    public void resume(String saved) {
        position = saved;
    }

    @Override
    public Source.Reader<Log.Part> reader(SourceOutputs outputs) throws IOException {
        Server from = requireNonNull(server);
        if (notebook.start().isEmpty() && notebook.isDurable()) {
            // An attempt that delivered nothing may have left these half made.
            from.forget(notebook);
            Files.deleteIfExists(notebook.schemaHistory().orElseThrow());
        }
        Map<String, TableReader> readers = new HashMap<>();
        tables.forEach((name, table) -> readers.put(name, new TableReader(table, outputs, readers.size(), context)));
        Log opened = new Log(settings, notebook, snapshot, position);
        log = opened;
        return new Source.Reader<>() {
            @Override
            public Log.Part next() throws InterruptedException, IOException {
                return opened.next();
            }

            @Override
            public void read(Log.Part part) {
                for (Iterator<SourceRecord> changes = part.changes().iterator(); changes.hasNext(); ) {
                    SourceRecord change = changes.next();
                    Struct source = ((Struct) change.value()).getStruct("source");
                    // Debezium also sends a table whose name differs from a captured one only in case.
                    TableReader reader = readers.get(
                            from.qualify(source.getString(from.qualifierField()) + "." + source.getString("table")));
                    if (reader != null) {
                        reader.read((Struct) change.value(), (Struct)
                                (TableReader.leavesItsKey(change) ? changes.next() : change).value());
                    }
                }
                if (part.position() != null) {
                    position = part.position();
                    reached = part;
                }
            }
        };
    }

    @Override
    public @Nullable String position() {
        return position;
    }

    @Override
    public void committed() {
        Log current = log;
        if (current != null && reached != null && !context.isTrial()) {
            current.acknowledge(reached);
        }
    }

    @Override
    public void close() throws IOException {
        Log current = log;
        if (current != null) {
            current.close();
            if (!notebook.isDurable()) {
                requireNonNull(server).forget(notebook);
            }
        }
    }
}
