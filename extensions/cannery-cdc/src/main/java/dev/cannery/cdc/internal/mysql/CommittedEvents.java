package dev.cannery.cdc.internal.mysql;

import static java.util.Objects.requireNonNull;

import dev.cannery.cdc.internal.log.Change;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Log;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a listener what the events of committed transactions mean for the captured tables. */
final class CommittedEvents {
    private final MySql server;
    private final Map<Long, TableMap> maps = new HashMap<>();
    private final Map<Integer, Decoder> decoders = new HashMap<>();

    /** @param places of each field among the log's columns */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Decoder(Definition definition, int[] places, List<LoggedValues> values) {}

    /** The bytes of one changed row's values. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Images(
            @Nullable ByteBuffer @Nullable [] before,
            @Nullable ByteBuffer @Nullable [] after) {}

    CommittedEvents(MySql server) {
        this.server = server;
    }

    void begin() {
        maps.clear();
    }

    void deliver(BinlogEvent event, Log.Listener listener) throws SQLException, IOException {
        BinlogEvent.Rows rows = event.rows();
        if (rows != null) {
            deliver(event, rows, requireNonNull(maps.get(event.tableId())), listener);
        } else if (event.type() == BinlogEvent.TABLE_MAP) {
            maps.put(event.tableId(), new TableMap(event));
        } else if (event.type() == BinlogEvent.QUERY || event.type() == BinlogEvent.LOAD_QUERY) {
            deliver(event.statement(), listener);
        } else {
            for (int table = 0; table < server.size(); table++) {
                listener.redefined(table, "the log has a gap, or a compressed transaction");
            }
        }
    }

    private void deliver(LoggedStatement statement, Log.Listener listener) {
        Set<TableName> defined = statement.definedTables();
        for (int table = 0; table < server.size(); table++) {
            TableName name = server.name(table);
            if (statement.startsWith("XA COMMIT")) {
                listener.missed(table, "an XA transaction was prepared before this run began, and committed after");
            } else if (statement.changesData() && statement.mayReach(name.database())) {
                listener.missed(table, "a session with binlog_format STATEMENT or MIXED has written to its database");
            } else if (defined.contains(name) && statement.startsWith("TRUNCATE")) {
                listener.missed(table, "it was truncated");
            } else if (defined.contains(name) && statement.isHarmless()) {
                listener.altered(table);
            } else if (defined.contains(name) || statement.dropsDatabase(name.database())) {
                listener.redefined(table, "it was altered or replaced");
            }
        }
        for (TableName parent : defined) {
            for (Cascades.Cascade cascade : server.cascades.from(parent)) {
                listener.altered(cascade.table());
                listener.missed(
                        cascade.table(), "table '" + parent.table() + "', whose changes cascade to it, was altered");
            }
        }
    }

    private void deliver(BinlogEvent event, BinlogEvent.Rows kind, TableMap map, Log.Listener listener)
            throws SQLException, IOException {
        List<Integer> tables = listener.tablesOf(server.relation(map.database, map.table));
        List<Cascades.Cascade> cascades = server.cascades.from(new TableName(map.database, map.table));
        if (kind == BinlogEvent.Rows.UNREADABLE) {
            Stream.concat(tables.stream(), cascades.stream().map(Cascades.Cascade::table))
                    .forEach(table ->
                            listener.missed(table, "a session has logged compressed rows, or parts of JSON values"));
            return;
        }
        ByteBuffer in = event.rowsBody();
        int width = Wire.count(in);
        BitSet present = Wire.bits(in, width);
        BitSet presentAfter = kind == BinlogEvent.Rows.UPDATE ? Wire.bits(in, width) : present;
        List<Images> rows = new ArrayList<>();
        while (in.hasRemaining()) {
            rows.add(new Images(
                    kind == BinlogEvent.Rows.INSERT ? null : map.row(in, present),
                    kind == BinlogEvent.Rows.DELETE ? null : map.row(in, presentAfter)));
        }
        present.and(presentAfter);
        for (int table : tables) {
            deliver(table, map, present, rows, listener);
        }
        for (Cascades.Cascade cascade : cascades) {
            if (kind == BinlogEvent.Rows.DELETE
                    ? cascade.onDelete()
                    : kind == BinlogEvent.Rows.UPDATE && changes(rows, cascade.onUpdate())) {
                listener.missed(
                        cascade.table(), "changes of '" + map.table + "' cascade to it, which the log leaves out");
            }
        }
    }

    private static boolean changes(List<Images> updates, int[] places) {
        return updates.stream().anyMatch(row -> IntStream.of(places)
                .anyMatch(place -> place >= requireNonNull(row.before()).length
                        || !Objects.equals(requireNonNull(row.before())[place], requireNonNull(row.after())[place])));
    }

    private void deliver(int table, TableMap map, BitSet present, List<Images> rows, Log.Listener listener)
            throws SQLException, IOException {
        Definition definition = listener.definition(table);
        if (definition == null) {
            return;
        }
        Decoder decoder = decoder(table, definition);
        List<ColumnLayout> stored = map.columns();
        int[] places = decoder.places();
        if (!IntStream.range(0, places.length)
                .allMatch(i ->
                        places[i] < stored.size() && decoder.values().get(i).fits(stored.get(places[i])))) {
            listener.redefined(table, "it was altered or replaced");
        } else if (!IntStream.of(places).allMatch(present::get)) {
            listener.missed(table, "a session has logged only parts of its rows; binlog_row_image should be FULL");
        } else {
            for (Images row : rows) {
                listener.change(
                        table,
                        new Change(values(row.before(), stored, decoder), values(row.after(), stored, decoder), false));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Decoder decoder(int table, Definition definition) {
        Decoder decoder = decoders.get(table);
        if (decoder == null || decoder.definition() != definition) {
            decoder = new Decoder(
                    definition,
                    definition.fields().stream()
                            .mapToInt(field -> field.place() - 1)
                            .toArray(),
                    definition.fields().stream()
                            .map(field -> new LoggedValues(
                                    server,
                                    server.charsets,
                                    definition.relations().get(0),
                                    field))
                            .toList());
            decoders.put(table, decoder);
        }
        return decoder;
    }

    private static @Nullable Object @Nullable [] values(
            @Nullable ByteBuffer @Nullable [] image, List<ColumnLayout> stored, Decoder decoder)
            throws SQLException, IOException {
        if (image == null) {
            return null;
        }
        @Nullable Object[] values = new Object[decoder.places().length];
        for (int i = 0; i < values.length; i++) {
            int place = decoder.places()[i];
            ByteBuffer bytes = image[place];
            values[i] = bytes == null ? null : decoder.values().get(i).decode(stored.get(place), bytes.duplicate());
        }
        return values;
    }
}
