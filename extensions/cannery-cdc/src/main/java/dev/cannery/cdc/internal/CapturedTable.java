package dev.cannery.cdc.internal;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.RunContext;
import dev.cannery.cdc.internal.log.Definition;
import dev.cannery.cdc.internal.log.Point;
import dev.cannery.cdc.internal.log.Server;
import dev.cannery.cdc.internal.log.Snapshot;
import dev.cannery.cdc.internal.log.Unfit;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.DatabaseTable;
import dev.cannery.jdbc.api.Fits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One table of a capture, as the thread that follows the log knows it. */
final class CapturedTable {
    final int index;
    final String name;
    final Schema schema;

    private final Capture capture;
    private final Server server;
    private final RunContext context;
    private final Set<String> knownColumns = new HashSet<>();
    private Optional<String> needsOldRows = Optional.empty();

    /** By what the log's rows are decoded; null while they cannot be. */
    private @Nullable Definition definition;

    /** The definition that was last given up, by which a retyped column is noticed. */
    private @Nullable Definition former;

    private String definitionId = "";
    private boolean[] inKey = {};

    /** Whether changes have been missed since its last snapshot. */
    boolean stale = true;

    /** Its last snapshot, while the log may still bring transactions that it has seen. */
    @Nullable
    Snapshot snapshot;

    /** Where in the log its definition ends at the latest, if the catalog has another by now. */
    @Nullable
    Point definedUntil;

    CapturedTable(int index, Capture capture, Server server, RunContext context) {
        this.index = index;
        this.name = capture.table().name();
        this.schema = capture.table().schema();
        this.capture = capture;
        this.server = server;
        this.context = context;
        capture.fetched().ifPresent(fetched -> knownColumns.addAll(fetched.names()));
    }

    static List<String> names(List<CapturedTable> tables) {
        return tables.stream().map(table -> table.name).toList();
    }

    void requireWholeOldRows(String node) {
        needsOldRows = Optional.of("node '" + node + "' needs the whole old row of each update and delete");
    }

    @Nullable
    Definition definition() {
        return definition;
    }

    String definitionId() {
        return definitionId;
    }

    /** For each column, whether it is in the database's primary key. */
    boolean[] inKey() {
        return inKey;
    }

    void adopt(Definition next, Notebook notebook) {
        definition = next;
        former = null;
        definitionId = notebook.keep(next);
        inKey = new boolean[schema.size()];
        for (int i = 0; i < inKey.length; i++) {
            inKey[i] = next.key().contains(next.fields().get(i).name());
        }
    }

    /** Whether a definition that an earlier run has recorded is of the columns that this jar reads. */
    boolean isDefinedBy(Definition recorded) {
        return recorded.fields().size() == schema.size()
                && IntStream.range(0, schema.size()).allMatch(i -> recorded.fields()
                        .get(i)
                        .name()
                        .equalsIgnoreCase(schema.column(i).name()));
    }

    void undefine() {
        former = definition == null ? former : definition;
        definition = null;
        definedUntil = null;
        stale = true;
    }

    /** The table as the catalog has it now. */
    Definition describe() throws SQLException, Unfit {
        DatabaseTable found = server.dialect
                .describe(server.connection(), name)
                .orElseThrow(() -> new Unfit(Unfit.Cause.MISSING, "table '" + name + "' does not exist"));
        List<DatabaseColumn> columns = new ArrayList<>();
        for (Column column : schema.columns()) {
            int at = found.indexOf(column.name());
            if (at < 0) {
                throw new Unfit(
                        Unfit.Cause.COLUMN,
                        "'" + name + "' has no column '" + column.name() + "'; it has "
                                + found.columns().stream()
                                        .map(DatabaseColumn::name)
                                        .collect(joining(", ")));
            }
            check(columns.size(), found.columns().get(at));
            columns.add(found.columns().get(at));
        }
        checkKey(found.key());
        noteAddedColumns(found);
        boolean keyIsSent = capture.table().key().stream().allMatch(key -> found.key()
                .contains(columns.get(schema.indexOf(key)).name()));
        boolean allAreSent = columns.stream().map(DatabaseColumn::name).allMatch(found.key()::contains);
        Optional<String> needs = keyIsSent ? needsOldRows : Optional.of("the pipeline's key is not the table's");
        return server.define(index, found, columns, needs.filter(unused -> !allAreSent));
    }

    /** A column is retyped if it has values that the build did not reckon with, or has changed while it was being followed. */
    private void check(int position, DatabaseColumn now) throws Unfit {
        Optional<Type> built = capture.fetched()
                .flatMap(fetched -> fetched.find(schema.column(position).name()))
                .map(Column::type);
        Optional<Type> followed = Optional.ofNullable(former)
                .map(old -> old.fields().get(position).column(server.dialect).type());
        Type type = now.type();
        Optional<Type> other = built.filter(
                        then -> !Fits.holds(then, type) || (type.isNullable() && !then.isNullable()))
                .or(() -> followed.filter(then -> !then.equals(type.nullable())
                        && !built.map(Type::nullable).equals(Optional.of(type.nullable()))));
        if (other.isPresent()) {
            throw new Unfit(
                    Unfit.Cause.COLUMN,
                    "column '" + now.name() + "' of '" + name + "' has changed from " + other.get() + " to " + type);
        }
    }

    /** Rows that the table tells apart, or no longer keeps apart, must not be taken for one. */
    private void checkKey(List<String> now) throws Unfit {
        List<String> built = capture.table().key();
        boolean identifies =
                !now.isEmpty() && now.stream().allMatch(column -> built.stream().anyMatch(column::equalsIgnoreCase));
        if (capture.keyIsFetched() && !identifies) {
            throw new Unfit(
                    Unfit.Cause.MISSING, "the primary key of '" + name + "' has changed from " + built + " to " + now);
        }
    }

    private void noteAddedColumns(DatabaseTable found) {
        for (DatabaseColumn column : found.columns()) {
            if (capture.fetched().isPresent() && knownColumns.add(column.name())) {
                context.note("column '" + column.name() + "' was added to '" + name
                        + "'; a new build will bring its values");
            }
        }
    }
}
