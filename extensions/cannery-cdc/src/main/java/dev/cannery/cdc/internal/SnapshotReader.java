package dev.cannery.cdc.internal;

import static java.util.Objects.requireNonNull;

import dev.cannery.cdc.internal.log.Change;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.Fetched;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads tables in one {@link Snapshot}, a batch at a time. The log may bring later changes of them meanwhile. Those are
 * delivered at once, and the snapshot's row of such a key is left out, since it is older.
 */
final class SnapshotReader implements AutoCloseable {
    private static final int BATCH_BYTES = 1 << 20;

    private final Connection connection;
    private final Dialect dialect;
    private final Instant time = Instant.now();
    private final Deque<Unread> unread = new ArrayDeque<>();
    private final Map<Integer, ChangedKeys> changed = new HashMap<>();
    private @Nullable ResultSet result;

    private record Unread(CapturedTable table, List<DatabaseColumn> columns, boolean keyed) {}

    /** Takes tables that all have a definition. */
    SnapshotReader(Connection connection, Dialect dialect, Collection<CapturedTable> tables) {
        this.connection = connection;
        this.dialect = dialect;
        for (CapturedTable table : tables) {
            Definition definition = requireNonNull(table.definition());
            boolean keyed = !definition.key().isEmpty() && definition.names().containsAll(definition.key());
            unread.add(new Unread(
                    table,
                    definition.fields().stream()
                            .map(field -> field.column(dialect))
                            .toList(),
                    keyed));
        }
    }

    boolean isDone() {
        return unread.isEmpty();
    }

    /** Whether the log may be followed meanwhile. Without a key, a row could not be told from its later self. */
    boolean toleratesChanges() {
        return unread.stream().allMatch(Unread::keyed);
    }

    /** Takes note of a change that is later than the snapshot. */
    void supersede(CapturedTable table, Change change) {
        if (unread.stream().anyMatch(waiting -> waiting.table().equals(table))) {
            changed.computeIfAbsent(
                            table.index, unused -> new ChangedKeys(table.schema, table.inKey(), dialect.codecs()))
                    .add(change);
        }
    }

    /** The next rows of a run that follows no log, or null at their end. */
    @Nullable
    ChangeBatch nextPart() throws SQLException {
        if (isDone()) {
            return null;
        }
        ChangeBatch part = new ChangeBatch(new ArrayList<>(), new Point(0, ""), Map.of(), 0, true, false);
        read(part.changes());
        return part;
    }

    /** Adds the next rows, as inserts. */
    void read(List<ChangeBatch.Entry> into) throws SQLException {
        Unread next = unread.getFirst();
        CapturedTable table = next.table();
        if (result == null) {
            PreparedStatement statement = connection.prepareStatement("SELECT "
                    + dialect.quoteAll(
                            next.columns().stream().map(DatabaseColumn::name).toList()) + " FROM "
                    + dialect.quoteTable(table.name));
            statement.setFetchSize(dialect.fetchSize());
            result = statement.executeQuery();
        }
        Dialect.Fetcher[] fetchers =
                next.columns().stream().map(dialect::fetcher).toArray(Dialect.Fetcher[]::new);
        ChangedKeys superseded = changed.get(table.index);
        for (long weight = 0; weight < BATCH_BYTES; ) {
            if (!result.next()) {
                result.getStatement().close();
                result = null;
                changed.remove(unread.removeFirst().table().index);
                return;
            }
            @Nullable Object[] row = new Object[fetchers.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = fetchers[i].fetch(result, i + 1);
                weight += Fetched.weight(row[i]);
            }
            if (superseded == null || !superseded.has(row)) {
                into.add(new ChangeBatch.Entry(table.index, Change.insert(row), time, table.inKey()));
            }
        }
    }

    @Override
    public void close() {
        Server.drop(connection);
    }
}
