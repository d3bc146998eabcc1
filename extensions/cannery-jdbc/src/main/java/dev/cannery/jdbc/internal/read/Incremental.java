package dev.cannery.jdbc.internal.read;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import dev.cannery.jdbc.api.Database;
import dev.cannery.jdbc.api.Dialect;
import dev.cannery.jdbc.api.DigestSet;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a source with {@code incremental} does under {@code --state}, from before its snapshot until the commit. */
final class Incremental {
    private static final String IDENTITY = "database.properties";

    private final RunContext context;
    private final Path folder;
    private final String column;
    private final Dialect dialect;
    private final Map<Relation, IncrementBounds> edges = new LinkedHashMap<>();
    private final Map<String, Increment> increments = new LinkedHashMap<>();
    private final String identity;
    private final boolean vouchedFor;
    private final OpenTransactions atEdges;
    private final OpenTransactions beforeSnapshot;
    private Positions positions;
    private @Nullable String saved;

    /** Looks at the database before any sink of the run has a transaction of its own there. */
    Incremental(
            RunContext context,
            Path folder,
            String column,
            Database database,
            Connection probe,
            List<Relation> relations)
            throws SQLException, InterruptedException {
        this.context = context;
        this.folder = folder;
        this.column = column;
        this.dialect = database.dialect();
        this.identity =
                DigestSet.hex(dialect.identity(probe).orElse(database.toString()) + " " + probe.getCatalog() + " "
                        + relations.stream()
                                .flatMap(relation -> relation.arguments().stream())
                                .toList());
        String known = DurableFiles.read(folder.resolve(IDENTITY)).get("identity");
        if (known != null && !known.equals(identity)) {
            throw notTheSame("--state holds a position in another database, or in this query with other params");
        }
        this.vouchedFor = known == null;
        for (Relation relation : relations) {
            edges.put(relation, IncrementBounds.of(relation, column, probe));
        }
        probe.rollback();
        this.atEdges = OpenTransactions.now(probe, dialect);
        this.beforeSnapshot = atEdges.await(probe, dialect);
        if (atEdges.names().isEmpty()) {
            context.note("the database's open transactions cannot be seen (MySQL shows them to a user with PROCESS, and"
                    + " no replica does), so rows are read again for an hour, in case one commits late");
        }
        this.positions = new Positions(folder, Positions.FIRST);
    }

    private RunException notTheSame(String what) {
        return new RunException(what + "; give --state an empty folder to read from the start or, if these are the same"
                + " rows after all, delete " + folder.resolve(IDENTITY));
    }

    void resume(String position) {
        positions = new Positions(folder, position);
    }

    /** Starts the read of a relation, in the snapshot of this connection. */
    Increment begin(Relation relation, Connection connection) throws SQLException {
        Increment increment = new Increment(
                relation, positions.of(relation.name, column), requireNonNull(edges.get(relation)), dialect);
        increment.begin(connection, dialect, atEdges, beforeSnapshot);
        if (!relation.isQuery() && !vouchedFor && increment.hasStartedAnew(connection)) {
            throw notTheSame("'" + relation.name
                    + "' seems to have been emptied and filled again: its rows up to the position under --state are not those that it had,"
                    + " and would never be read");
        } else if (increment.hasLostAColumn()) {
            context.note(
                    "a column of '" + relation.name + "' was dropped, so the last rows of the run before came again");
        }
        increments.put(relation.name, increment);
        return increment;
    }

    /** Writes the positions after all that was read, and gives the name by which to {@link #resume} from them. */
    String save() throws IOException {
        if (saved == null) {
            Map<String, TablePosition> reached = new HashMap<>();
            increments.forEach((table, increment) -> reached.put(table, increment.end()));
            saved = positions.save(reached);
            DurableFiles.write(folder.resolve(IDENTITY), Map.of("identity", identity));
        }
        return saved;
    }

    void committed() throws IOException {
        positions.deleteAllBut(requireNonNull(saved));
    }
}
