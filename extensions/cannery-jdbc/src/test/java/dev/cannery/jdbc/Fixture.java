package dev.cannery.jdbc;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * A folder and a database. In a pipeline's text, {@code DB} stands for the options that reach the database, and
 * {@code DIR} for the folder.
 */
@Timeout(120)
abstract class Fixture {
    static final Map<String, String> VARIABLES = Map.of("DB_PASSWORD", DatabaseServer.PASSWORD);

    @TempDir
    Path folder;

    abstract String url();

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), DatabaseServer.USER, DatabaseServer.PASSWORD);
    }

    void sql(String... statements) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String text : statements) {
                statement.execute(text);
            }
        }
    }

    List<String> rows(String query) throws SQLException {
        try (Connection connection = connect()) {
            return DatabaseServer.query(connection, query);
        }
    }

    @BeforeEach
    void dropTables() throws SQLException {
        sql("DROP TABLE IF EXISTS u", "DROP TABLE IF EXISTS t");
    }

    void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    Compilation compile(String yaml, Map<String, String> variables) throws IOException {
        String access = "url: '" + url() + "', username: " + DatabaseServer.USER + ", password: '${password}'";
        write(
                "pipeline.yaml",
                "params: {password: {env: DB_PASSWORD, secret: true}, text: \"it's\", least: {type: int, default: 1}}\n"
                        + yaml.replace("DB,", access + ",").replace("DIR", folder.toString()));
        BuildEnvironment environment = new BuildEnvironment(Map.of(), variables, false, false);
        Compilation compilation = BuiltPipeline.compile(folder, environment);
        environment.lock(folder).save();
        return compilation;
    }

    Pipeline build(String yaml) throws Exception {
        return BuiltPipeline.of(folder, compile(yaml, VARIABLES)).load();
    }

    static RunOptions options() {
        return new RunOptions().param("password", DatabaseServer.PASSWORD).threads(3);
    }

    Summary run(String yaml) throws Exception {
        return build(yaml).run(options());
    }

    /** A pipeline from a file into the database, whose sink's rejects go to rejects.csv. */
    static String load(String file, String schema, String sink) {
        return """
                sources:
                  - {name: in, file: %s, schema: {%s}}
                sinks:
                  - {name: db, input: in, on_error: reject, jdbc: {DB, %s}}
                  - {name: bad, input: db.rejects, file: DIR/rejects.csv}
                """.formatted(file, schema, sink);
    }

    /** A pipeline from the database to out.jsonl, whose source's rejects go to rejects.csv. */
    static String unload(String source, String schema) {
        return """
                sources:
                  - {name: in, on_error: reject, jdbc: {DB, %s}%s}
                sinks:
                  - {name: out, input: in, file: DIR/out.jsonl}
                  - {name: bad, input: in.rejects, file: DIR/rejects.csv}
                """.formatted(source, schema.isEmpty() ? "" : ", schema: {" + schema + "}");
    }

    /** Each reject as its origin, without the folder, and its field. */
    List<String> rejects() throws IOException {
        return lines("rejects.csv").stream()
                .skip(1)
                .map(line -> line.replace(folder + File.separator, "").split(",", 4))
                .map(cells -> (cells[0] + " " + cells[2]).strip())
                .toList();
    }
}
