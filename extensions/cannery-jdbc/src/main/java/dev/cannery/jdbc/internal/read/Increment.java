package dev.cannery.jdbc.internal.read;

import dev.cannery.api.data.Kind;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.DigestSet;
import dev.cannery.jdbc.api.Sql;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One run's read of a relation from a {@link TablePosition} on: which rows to select, which of those are new, and where it ends. */
final class Increment {
    private final Relation relation;
    private final TablePosition from;
    private final IncrementBounds edges;
    private final DatabaseColumn column;
    private final String name;
    private final int valuePosition;
    private final Soundness soundness;
    private final MessageDigest digest = DigestSet.sha256();

    private final Digests delivered;
    private final int[] digestedThen;
    private final int[] digestedNow;
    private final boolean byValue;
    private final LongStream.Builder kept = LongStream.builder();

    private @Nullable Object floor;
    private @Nullable Object ceiling;
    private TablePosition.@Nullable Candidate next;
    private boolean rowsFromFloor;

    Increment(Relation relation, TablePosition from, IncrementBounds edges, Dialect dialect) {
        this.relation = relation;
        this.from = from;
        this.edges = edges;
        this.column = relation.orderable(from.column());
        this.name = dialect.quote(column.name());
        this.valuePosition = relation.fetch(column);
        this.soundness = new Soundness(relation, column, valuePosition, dialect.codecs());
        this.delivered = new Digests(from.digests());
        this.digestedNow = IntStream.range(0, relation.fetched().size()).toArray();
        this.byValue = relation.isUnique(column) && !dialect.reusesIds(column);
        // A rebuilt pipeline may read other columns than the digests were made of.
        this.digestedThen = from.digested().isEmpty()
                ? IntStream.range(0, relation.table.schema().size()).toArray()
                : from.digested().stream()
                        .flatMap(then -> relation.find(then).stream())
                        .mapToInt(relation::fetch)
                        .toArray();
        this.floor = from.floor();
    }

    /** Whether a column of the digests has left the database, so that the rows from the floor up cannot be recognised. */
    boolean hasLostAColumn() {
        return digestedThen.length < from.digested().size();
    }

    /**
     * Settles the next floor, in the snapshot that is about to be read.
     *
     * @param atEdges the transactions that were open just after the edges were seen
     * @param beforeSnapshot those that were open at some later time, before the snapshot was taken
     */
    void begin(Connection connection, Dialect dialect, OpenTransactions atEdges, OpenTransactions beforeSnapshot)
            throws SQLException {
        Dialect.Fetcher fetcher = dialect.fetcher(column);
        Optional<Object> greatest = relation.select(Sql.of("MAX(" + name + ")"), fromFloor())
                .list(connection, dialect, row -> Optional.ofNullable(fetcher.fetch(row, 1)))
                .get(0);
        ceiling = greatest.filter(soundness::isOrdinary)
                .map(TablePosition::bindable)
                .orElse(null);
        next = from.next();
        raiseFloor(connection, beforeSnapshot);
        Object seen = edges.greatest();
        if (seen != null && (next == null || atEdges.endedBy(beforeSnapshot))) {
            next = new TablePosition.Candidate(seen, atEdges);
            raiseFloor(connection, beforeSnapshot);
        }
        rowsFromFloor = greatest.isPresent();
    }

    /** Only the database can compare two values, so the floor rises only if it finds a row between the two. */
    private void raiseFloor(Connection connection, OpenTransactions now) throws SQLException {
        if (next != null && next.waitsFor().endedBy(now)) {
            if (floor == null || relation.hasRow(connection, Sql.of(name + " BETWEEN ? AND ?", floor, next.value()))) {
                floor = next.value();
            }
            next = null;
        }
    }

    /**
     * Whether the table has rows up to the position, but none that it had then. Where rows move on with each update, as
     * under {@code updated_at}, that means something only if there are none beyond.
     */
    boolean hasStartedAnew(Connection connection) throws SQLException {
        Object old = from.floor();
        boolean rowsMoveOn = !relation.isUnique(column) && column.type().kind() != Kind.INTEGER;
        if (old == null || from.witnesses().length == 0 || hasLostAColumn() || (rowsFromFloor && rowsMoveOn)) {
            return false;
        }
        long[] now = IncrementBounds.witnesses(
                relation, column, List.of(Sql.of(name + " <= ?", old)), digestedThen, connection);
        return now.length > 0
                && LongStream.of(now)
                        .noneMatch(own -> LongStream.of(from.witnesses()).anyMatch(then -> then == own));
    }

    private List<Sql> fromFloor() {
        Object old = from.floor();
        return old == null ? List.of() : List.of(Sql.of(name + " >= ?", old));
    }

    /** The conditions on the rows to read. */
    List<Sql> conditions() {
        return column.type().isNullable()
                ? fromFloor().stream()
                        .map(condition -> condition.then(" OR " + name + " IS NULL"))
                        .toList()
                : fromFloor();
    }

    /** Two more items to select, which {@link #isNew} takes: whether a row may have been delivered, and will be read again. */
    Sql flags() {
        Sql mayBeKnown = from.digests().length == 0 ? Sql.of("0") : unless(" > ?", from.ceiling());
        return mayBeKnown.then(", ").then(unless(" < ?", floor));
    }

    private Sql unless(String comparison, @Nullable Object value) {
        return value == null ? Sql.of("1") : Sql.of("CASE WHEN " + name + comparison + " THEN 0 ELSE 1 END", value);
    }

    /** Takes note of a row, and says whether it is yet to be delivered. Any thread may ask. */
    boolean isNew(@Nullable Object[] row, boolean mayBeKnown, boolean readAgain) {
        if (!mayBeKnown && !readAgain) {
            return true;
        }
        synchronized (this) {
            if (readAgain) {
                kept.add(digest(row, digestedNow, byValue));
            }
            return !mayBeKnown || !delivered.take(digest(row, digestedThen, from.byValue()));
        }
    }

    /** A row that its value names is the same row after an update. A bad one is not, so that it comes once it is mended. */
    private long digest(@Nullable Object[] row, int[] positions, boolean unique) {
        return unique && soundness.isSound(row)
                ? Digests.of(digest, relation.dialect.codecs(), row, valuePosition)
                : Digests.of(digest, relation.dialect.codecs(), row, positions);
    }

    /** The position after all selected rows. Called once. */
    synchronized TablePosition end() {
        return new TablePosition(
                from.column(),
                floor,
                ceiling,
                next,
                IntStream.of(digestedNow)
                        .mapToObj(at -> relation.fetched().get(at).name())
                        .toList(),
                byValue,
                kept.build().sorted().toArray(),
                edges.witnesses().length == 0 ? from.witnesses() : edges.witnesses());
    }
}
