package dev.cannery.cdc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Running;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server of one kind, and a folder for a pipeline. In a pipeline's text, {@code DB} stands for the options that reach the server. */
@Tag("slow")
@Timeout(900)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Fixture {
    static final String COPY = "sinks: [{name: copy, jdbc: {DB, table: '${table}_copy'}}]";

    DatabaseServer server;

    @TempDir
    Path folder;

    abstract DatabaseServer startServer() throws Exception;

    /** The statements that create a table whose old rows are logged whole. */
    abstract String[] creation(String table, String columns);

    /** The statements that put one table in another's place, and drop that one. */
    abstract String[] swap(String table, String replacement);

    abstract String retype(String table, String column, String type);

    /** The clause of {@code ALTER TABLE} that drops the primary key of this name. */
    abstract String dropKey(String name);

    /** Makes the server discard the log that the pipeline has yet to read. */
    abstract void discardLog() throws Exception;

    @BeforeAll
    void start() throws Exception {
        server = startServer();
    }

    @AfterAll
    void stop() {
        server.close();
    }

    final void create(String table, String columns) throws SQLException {
        server.execute(creation(table, columns));
    }

    /** A query for the numbers from 1 up to at most a million, in a column {@code n}. */
    static String numbers(int count) {
        String digits =
                "(SELECT 0 AS d UNION ALL SELECT " + String.join(" UNION ALL SELECT ", "123456789".split("")) + ")";
        StringBuilder sum = new StringBuilder("1");
        StringJoiner from = new StringJoiner(", ");
        for (int unit = 1; unit < count; unit *= 10) {
            sum.append(" + d").append(unit).append(".d * ").append(unit);
            from.add(digits + " d" + unit);
        }
        return "(SELECT n FROM (SELECT " + sum + " AS n FROM " + from + ") every WHERE n <= " + count + ") numbers";
    }

    final BuiltPipeline build(String tables, String rest) throws IOException {
        return build("sources:\n  - {name: log, cdc: {DB, tables: " + tables + "}}\n" + rest);
    }

    /** Builds into a folder of its own, so that an earlier build's classes stay as they are. */
    final BuiltPipeline build(String yaml) throws IOException {
        Path own = Files.createTempDirectory(folder, "build");
        Files.writeString(
                own.resolve("pipeline.yaml"),
                yaml.replace("DB,", "url: '" + server.url() + "', " + "LOGIN,")
                        .replace("LOGIN,", "username: cannery, password: '${env.PASSWORD}',"));
        return BuiltPipeline.of(
                own,
                BuiltPipeline.compile(
                        own,
                        new BuildEnvironment(Map.of(), Map.of("PASSWORD", DatabaseServer.PASSWORD), false, false)));
    }

    /** Starts a run on the folder's state. */
    final Running start(BuiltPipeline built, String... flags) throws IOException {
        return startWithoutState(
                built,
                Stream.concat(Stream.of("--state", "state"), Stream.of(flags)).toArray(String[]::new));
    }

    final Running startWithoutState(BuiltPipeline built, String... flags) throws IOException {
        ProcessBuilder process = built.process(List.of("-Duser.timezone=America/Chicago"), List.of(flags))
                .directory(folder.toFile());
        process.environment().put("PASSWORD", DatabaseServer.PASSWORD);
        return new Running(process);
    }

    /** Retires the state, since a server has only so many replication slots. */
    final String retire(BuiltPipeline built) throws Exception {
        try (Running run = start(built, "--retire")) {
            return run.end(0);
        }
    }

    /** Waits until each table's copy has its rows. */
    final void awaitCopies(Running run, String columns, String... tables) throws Exception {
        for (String table : tables) {
            awaitRows(run, "SELECT " + columns + " FROM " + table + "_copy", "SELECT " + columns + " FROM " + table);
        }
    }

    /** Waits until two queries give the same rows. */
    final void awaitRows(Running run, String actual, String expected) throws Exception {
        List<String> rows = sorted(expected);
        try {
            run.await(() -> {
                try {
                    return sorted(actual).equals(rows);
                } catch (SQLException notYetMade) {
                    return false;
                }
            });
        } catch (AssertionError e) {
            assertThat(sorted(actual)).as("%s: %s", actual, e.getMessage()).containsExactlyElementsOf(rows);
            throw e;
        }
    }

    final List<String> sorted(String query) throws SQLException {
        return server.query(query).stream().sorted().toList();
    }

    final List<String> lines(String file) throws IOException {
        return Files.exists(folder.resolve(file)) ? Files.readAllLines(folder.resolve(file)) : List.of();
    }
}
