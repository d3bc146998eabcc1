package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.cdc.internal.log.Unfit;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where in the log a run begins, and which tables are followed from there. */
final class Start {
    private final Server server;
    private final List<CapturedTable> tables;
    private final Notebook notebook;
    private final boolean snapshot;
    private @Nullable String saved;
    private @Nullable Set<Integer> stale;

    /** @param snapshot whether a first run reads the rows that are there before the log */
    Start(Server server, List<CapturedTable> tables, Notebook notebook, boolean snapshot) {
        this.server = server;
        this.tables = tables;
        this.notebook = notebook;
        this.snapshot = snapshot;
        // Without a snapshot, the changes since the first start are needed even if no run has committed any.
        this.saved = snapshot ? null : notebook.start().orElse(null);
    }

    void resumeFrom(String position) {
        saved = position;
    }

    /** The tables of which the saved position knows nothing, or too little. First called before {@link #begin}. */
    Set<Integer> stale() {
        if (stale == null) {
            Map<String, String> ids = saved == null || CapturePosition.isVersion1(saved)
                    ? Map.of()
                    : CapturePosition.parse(saved).definitions();
            notebook.keepOnly(ids.values());
            for (CapturedTable table : tables) {
                Optional<Definition> recorded = Optional.ofNullable(ids.get(table.name))
                        .flatMap(notebook::definition)
                        .filter(table::isDefinedBy);
                recorded.ifPresent(definition -> table.adopt(definition, notebook));
                table.stale = saved == null
                        ? snapshot
                        : CapturePosition.isVersion1(saved) ? !notebook.version1Has(table.name) : recorded.isEmpty();
            }
            stale = tables.stream()
                    .filter(table -> table.stale)
                    .map(table -> table.index)
                    .collect(Collectors.toSet());
        }
        return stale;
    }

    /** The saved position, but with these tables stale. */
    @Nullable
    String without(Set<Integer> indexes) {
        if (saved == null || CapturePosition.isVersion1(saved)) {
            return saved;
        }
        CapturePosition position = CapturePosition.parse(saved);
        indexes.forEach(table -> position.definitions().remove(tables.get(table).name));
        return position.text();
    }

    /**
     * Has the server keep its log, and gives the point from which to follow it.
     *
     * @param readsAll whether every table is about to be read again, so that any point will do
     */
    Point begin(boolean readsAll) throws SQLException, InterruptedException {
        notebook.save(); // It has the name of all that is made on the server.
        Point from = saved == null
                ? null
                : CapturePosition.isVersion1(saved)
                        ? server.pointOf(offset(saved))
                        : CapturePosition.parse(saved).point();
        if (from != null && !server.hasLog(from)) {
            if (!readsAll) {
                throw Server.logIsGone();
            }
            from = null;
        }
        server.subscribe();
        from = from == null ? server.startLog() : from;
        Map<String, String> definitions = new TreeMap<>();
        for (CapturedTable table : tables) {
            if (!table.stale) {
                // One that is followed without a snapshot, or from a position of version 1, is taken to be as it is
                // now.
                if (table.definition() == null) {
                    define(table);
                }
                definitions.put(table.name, table.definitionId());
            }
        }
        notebook.startAt(new CapturePosition(from, definitions).text());
        notebook.save();
        return from;
    }

    /** Begins to read all tables as of one moment, with no log to follow. */
    SnapshotReader readOnce() throws SQLException {
        for (CapturedTable table : tables) {
            define(table);
        }
        return new SnapshotReader(server.connectToRead(CapturedTable.names(tables)), server.dialect, tables);
    }

    private void define(CapturedTable table) throws SQLException {
        try {
            table.adopt(table.describe(), notebook);
        } catch (Unfit e) {
            throw e.failure();
        }
    }

    /** The members of a position of version 1, which are all scalars, as text. */
    private Map<?, ?> offset(String json) {
        Cell members = Cell.of(Type.map(Type.STRING, Type.STRING));
        server.dialect.codecs().fromText(json, members);
        return (Map<?, ?>) requireNonNull(members.value());
    }
}
