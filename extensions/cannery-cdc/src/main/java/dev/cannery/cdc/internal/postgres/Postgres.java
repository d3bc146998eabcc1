package dev.cannery.cdc.internal.postgres;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Log;
import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.cdc.internal.log.Snapshot;
import dev.cannery.cdc.internal.log.Unfit;
import dev.cannery.jdbc.api.Database;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseTable;
import dev.cannery.jdbc.api.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** PostgreSQL. Its log has no DDL, so the catalog is watched for what the log cannot say. */
public final class Postgres extends Server {
    private static final String FIELDS = """
            SELECT attname, attnum, atttypid || ':' || atttypmod, a.xmin,
              CASE WHEN attgenerated <> '' THEN pg_get_expr(adbin, adrelid) END
            FROM pg_attribute a LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
            WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped""";

    /** Renaming an enum's label changes every row that has it. */
    private static final String LABELS = """
            SELECT attname, e.oid, enumlabel FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
              JOIN pg_enum e ON enumtypid IN (t.oid, typelem, typbasetype)
            WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped""";

    /** For each table, a text that changes with any catalog row that its definition is made of. */
    private static final String VERSIONS = """
            WITH RECURSIVE family(place, oid) AS (
              SELECT place, to_regclass(name)::oid FROM unnest(?::text[]) WITH ORDINALITY AS captured(name, place)
              UNION SELECT place, inhrelid FROM pg_inherits JOIN family ON inhparent = oid)
            SELECT place, md5(string_agg(concat_ws(' ', oid,
              (SELECT xmin FROM pg_class c WHERE c.oid = family.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_attribute WHERE attrelid = family.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_index WHERE indrelid = family.oid AND indisprimary),
              (SELECT sum(xmin::text::bigint) FROM pg_publication_rel WHERE prrelid = family.oid),
              (SELECT sum(xmin::text::bigint) FROM pg_enum)), ',' ORDER BY oid))
            FROM family GROUP BY place""";

    private static final String STORAGE = "storage of ";
    private static final String COLUMNS = "version of the columns";

    private static final int VISIBILITY_POLLS = 500;
    private static final String IN_USE = "55006";

    /** The slot is still in use; a deadlock; too many connections; a table or a column has gone since it was described. */
    private static final Set<String> PASSING = Set.of(IN_USE, "40P01", "53300", "42P01", "42703");

    private final ReplicationSlot slot;
    private final Publication publication;
    private final Map<String, String> properties;
    private final Map<Integer, String> versions = new HashMap<>();

    /** @param name that of the slot and the publication, unless the properties name the user's own */
    public Postgres(Database database, List<String> tables, String name, Map<String, String> properties) {
        super(database, tables);
        this.properties = properties;
        this.slot = new ReplicationSlot(properties.getOrDefault("slot.name", name), this);
        this.publication = new Publication(
                properties.getOrDefault("publication.name", name), !properties.containsKey("publication.name"), this);
    }

    @Override
    public void check(RunContext context) throws SQLException {
        require("wal_level", value("SHOW wal_level"), "logical");
        for (String idle : column(
                "SELECT slot_name FROM pg_replication_slots WHERE slot_name ~ '^cannery_' AND NOT active AND slot_name <> ?",
                slot.name)) {
            context.note("idle replication slot '" + idle + "' keeps the server's log; if no stopped pipeline needs it,"
                    + " run that pipeline with --retire, or SELECT pg_drop_replication_slot('" + idle + "')");
        }
        for (String table : tables) {
            if (column(
                            "SELECT row_security_active(oid) FROM pg_class WHERE oid = to_regclass(?)",
                            dialect.quoteTable(table))
                    .contains("t")) {
                throw new RunException("row security hides rows of '" + table
                        + "' from a snapshot, but not from the log; give the user BYPASSRLS");
            }
        }
    }

    @Override
    public Definition define(
            int table, DatabaseTable found, List<DatabaseColumn> columns, Optional<String> needsOldRows)
            throws SQLException, Unfit {
        String quoted = dialect.quoteTable(found.name());
        boolean deferred = !column(
                        "SELECT 1 FROM pg_index WHERE indrelid = to_regclass(?) AND indisprimary AND NOT indimmediate",
                        quoted)
                .isEmpty();
        Optional<String> needs = deferred ? Optional.of("its key is deferrable") : needsOldRows;
        Map<String, String> facts = new TreeMap<>();
        List<Leaf> family = Leaf.familyOf(found.name(), publication.name, this);
        for (Leaf leaf : family) {
            if (leaf.hasRows()) {
                check(leaf, needs);
                facts.put(STORAGE + leaf.oid(), leaf.storage());
                facts.put("entry of " + leaf.oid(), leaf.published());
            }
        }
        Map<String, List<String>> byName = new HashMap<>();
        rows(FIELDS, quoted).forEach(row -> byName.put(row.get(0), row));
        List<Definition.Field> fields = new ArrayList<>();
        StringJoiner version = new StringJoiner(" ");
        for (DatabaseColumn column : columns) {
            List<String> row = byName.get(column.name());
            if (row == null) {
                throw new Unfit(Unfit.Cause.MISSING, "table '" + found.name() + "' has changed while it was described");
            }
            fields.add(new Definition.Field(
                    column.name(),
                    column.declared().spelling(),
                    Integer.parseInt(row.get(1)),
                    row.get(2) + " " + row.get(4)));
            version.add(row.get(3));
        }
        facts.put(COLUMNS, version.toString());
        for (List<String> label : rows(LABELS, quoted)) {
            if (columns.stream().anyMatch(column -> column.name().equals(label.get(0)))) {
                facts.put("label " + label.get(1), label.get(2));
            }
        }
        return new Definition(
                fields,
                found.key(),
                needs.isPresent(),
                deferred,
                family.stream().map(Leaf::oid).toList(),
                facts);
    }

    private static void check(Leaf leaf, Optional<String> needsOldRows) throws Unfit {
        if (!leaf.isLogged()) {
            throw new Unfit(
                    Unfit.Cause.SETUP,
                    "the log has no changes of " + leaf.name() + ", which is unlogged, or no plain table");
        }
        Optional<String> lack = leaf.canBePublished()
                ? needsOldRows
                        .filter(unused -> !leaf.logsWholeRows())
                        .map(who -> "the log has only the key of an old row of " + leaf.name() + ", but " + who)
                : Optional.of("the log does not say which row of " + leaf.name() + " an update or a delete means");
        if (lack.isPresent()) {
            throw new Unfit(
                    Unfit.Cause.SETUP, lack.get() + "; run ALTER TABLE " + leaf.name() + " REPLICA IDENTITY FULL");
        }
    }

    @Override
    public void subscribe() throws SQLException, InterruptedException {
        if (!publication.exists()) {
            slot.drop(); // It could never send what was written without one.
        }
        publication.update(tables);
    }

    /**
     * New storage alone is a {@code VACUUM FULL}, or a truncate that the log has. Together with a new version of a column
     * it may be {@code ALTER ... USING}, which rewrites values unlogged. A new partition may bring rows with it.
     */
    @Override
    public boolean continues(Definition then, Definition now) throws SQLException {
        boolean sameColumns =
                Objects.equals(then.facts().get(COLUMNS), now.facts().get(COLUMNS));
        for (Map.Entry<String, String> fact : then.facts().entrySet()) {
            String value = now.facts().get(fact.getKey());
            boolean mayDiffer = fact.getKey().equals(COLUMNS)
                    || (sameColumns && fact.getKey().startsWith(STORAGE));
            if (value == null || !(mayDiffer || value.equals(fact.getValue()))) {
                return false;
            }
        }
        for (String relation : now.relations()) {
            if (!then.relations().contains(relation)
                    && !column("SELECT 1 FROM ONLY " + value("SELECT ?::oid::regclass", relation) + " LIMIT 1")
                            .isEmpty()) {
                return false;
            }
        }
        return then.readsAs(now);
    }

    @Override
    public Set<Integer> alteredUnlogged() throws SQLException {
        Set<Integer> altered = new TreeSet<>();
        Object names = connection()
                .createArrayOf("text", tables.stream().map(dialect::quoteTable).toArray());
        for (List<String> row : rows(VERSIONS, names)) {
            int table = Integer.parseInt(row.get(0)) - 1;
            if (!row.get(1).equals(versions.put(table, row.get(1)))) {
                altered.add(table);
            }
        }
        return altered;
    }

    @Override
    public boolean hasLog(Point point) throws SQLException {
        return publication.exists() && slot.earliest().filter(point::reaches).isPresent();
    }

    @Override
    public Point startLog() throws SQLException, InterruptedException {
        Optional<Point> kept = slot.earliest();
        if (kept.isEmpty()) {
            slot.drop();
        }
        return kept.isPresent() ? kept.get() : slot.create();
    }

    @Override
    public Point endOfLog() throws SQLException {
        return ReplicationSlot.point(value("SELECT pg_current_wal_flush_lsn()"));
    }

    /** Only what was committed has been acknowledged, so the slot may safely be ahead of the offset. */
    @Override
    public Point pointOf(Map<?, ?> offset) throws SQLException {
        Object lsn = offset.get("lsn_commit") != null ? offset.get("lsn_commit") : offset.get("lsn");
        long order = lsn == null ? 0 : Long.parseLong(lsn.toString());
        return slot.earliest().filter(earliest -> earliest.order() > order).orElseGet(() -> PgOutputLog.point(order));
    }

    @Override
    public Log openLog(Point from) throws SQLException {
        return new PgOutputLog(this, slot.name, publication.name, from);
    }

    /** A table that an {@code ALTER} rewrites looks empty to older snapshots, so none may until it has been read. */
    @Override
    public Connection connectToRead(List<String> read) throws SQLException {
        Connection connection = super.connectToRead(read);
        try {
            String names = read.stream().map(dialect::quoteTable).collect(Collectors.joining(", "));
            Sql.execute(connection, List.of("LOCK TABLE " + names + " IN ACCESS SHARE MODE"));
            return connection;
        } catch (SQLException e) {
            drop(connection);
            throw e;
        }
    }

    @Override
    public Snapshot snapshot(List<String> read) throws SQLException {
        Connection connection = connectToRead(read);
        try {
            return Sql.of("SELECT txid_current_snapshot(), pg_current_wal_flush_lsn(), pg_current_wal_insert_lsn()")
                    .list(
                            connection,
                            dialect,
                            row -> new Snapshot(
                                    connection,
                                    visibleIn(row.getString(1)),
                                    ReplicationSlot.point(row.getString(2)),
                                    ReplicationSlot.point(row.getString(3))))
                    .get(0);
        } catch (SQLException e) {
            drop(connection);
            throw e;
        }
    }

    /** A commit is logged before queries see it, and with a synchronous standby well before. */
    void awaitVisible(long transaction) throws SQLException {
        for (int poll = 0; !visibleIn(value("SELECT txid_current_snapshot()")).test(transaction); poll++) {
            if (poll == VISIBILITY_POLLS) {
                throw new SQLException(
                        "a logged transaction is not yet visible; is a synchronous standby away?", IN_USE);
            }
            value("SELECT pg_sleep(0.01)");
        }
    }

    /** A snapshot is {@code xmin:xmax:open,open}. The log has only an id's low 32 bits, which wrap around. */
    private static LongPredicate visibleIn(String snapshot) {
        String[] parts = snapshot.split("[:,]");
        int next = (int) Long.parseLong(parts[1]);
        Set<Integer> open =
                Stream.of(parts).skip(2).map(id -> (int) Long.parseLong(id)).collect(Collectors.toSet());
        return id -> (int) id - next < 0 && !open.contains((int) id);
    }

    @Override
    public boolean mayPass(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        return state.startsWith("08") || state.startsWith("57P") || PASSING.contains(state);
    }

    /** What the pipeline has named itself is the user's, and stays. */
    @Override
    public List<String> retire() throws SQLException, InterruptedException {
        List<String> removed = new ArrayList<>();
        if (!properties.containsKey("slot.name") && slot.drop()) {
            removed.add("the replication slot " + slot.name);
        }
        if (!properties.containsKey("slot.name") && !properties.containsKey("publication.name") && publication.drop()) {
            removed.add("the publication " + publication.name);
        }
        return removed;
    }
}
