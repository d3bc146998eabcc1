package dev.cannery.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.codegen.internal.Compilation;
import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.jdbc.testing.DatabaseServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What holds on a database server, with its strict types, its logins and its connections. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerContract extends IncrementalContract {
    DatabaseServer server;

    abstract DatabaseServer start() throws Exception;

    /** A query for the numbers from 1, as {@code id}. */
    abstract String series(int count);

    @BeforeAll
    void startServer() throws Exception {
        server = start();
    }

    @AfterAll
    void stopServer() {
        server.close();
    }

    @Override
    String url() {
        return server.url();
    }

    @Test
    void whatTheDatabaseWouldRoundOrCutIsABadRow() throws Exception {
        sql("CREATE TABLE t (n smallint, d decimal(4,1), f float4, v varchar(2), c char(2), seen "
                + timestamp().replace('6', '3') + ")");
        write("in.csv", """
                n,d,f,v,c,seen
                7.00,1.50,0.1,éé,a,2024-01-01 00:00:00.123
                7.50,,,,,
                40000,,,,,
                ,1.55,,,,
                ,,16777217,,,
                ,,,"ab ",,
                ,,,,"a ",
                ,,,,,2024-01-01 00:00:00.1234
                """);
        run(load(
                "DIR/in.csv",
                "fields: {n: 'decimal(9,2)', d: double, f: double, v: string, c: string, seen: timestamp}",
                "table: t"));
        assertThat(rejects())
                .containsExactly(
                        "in.csv:3 n",
                        "in.csv:4 n",
                        "in.csv:5 d",
                        "in.csv:6 f",
                        "in.csv:7 v",
                        "in.csv:8 c",
                        "in.csv:9 seen");
        assertThat(rows("SELECT n, d, v FROM t")).containsExactly("7|1.5|éé");
    }

    @Test
    void whatTheDatabaseWouldParseOrComputeIsRefusedAtTheStart() throws Exception {
        sql("CREATE TABLE t (id int, twice int GENERATED ALWAYS AS (id * 2) STORED)");
        write("in.csv", "id,twice\n1,5\n");
        assertThatThrownBy(() -> run(load("DIR/in.csv", "fields: {id: string, twice: int}", "table: t")))
                .hasMessageContainingAll("the rows have string: cast it to int", "'twice' is generated");
        run(load("DIR/in.csv", "fields: {id: int}", "table: t"));
        assertThat(rows("SELECT * FROM t")).containsExactly("1|2");
    }

    @Test
    void aDroppedConnectionStopsALoadAndUndoesIt() throws Exception {
        sql("CREATE TABLE t (id int)", "INSERT INTO t VALUES (0)");
        BuiltPipeline built = BuiltPipeline.of(folder, compile("""
                sources:
                  - {name: in, file: {path: '-', format: csv}, schema: {fields: {id: int}}}
                sinks:
                  - {name: db, on_error: skip, jdbc: {DB, table: t, mode: replace}}
                  - {name: copy, file: copy.csv}
                """, VARIABLES));
        write("copy.csv", "old");
        Process process = launch(built, "-Xmx128m");
        try (PrintStream stdin = new PrintStream(process.getOutputStream(), false, UTF_8)) {
            // The pipe takes this much only once the run has opened its sink and is reading.
            stdin.print("id\n" + "1000000000\n".repeat(500_000));
            stdin.flush();
            server.dropConnections();
            stdin.print("2\n");
        }
        assertThat(ending(process, 1)).contains("node 'db': cannot write 't'");
        assertThat(rows("SELECT * FROM t")).containsExactly("0");
        assertThat(lines("copy.csv")).containsExactly("old");
    }

    @Test
    void aSourceStreamsAndADroppedConnectionStopsIt() throws Exception {
        BuiltPipeline built = BuiltPipeline.of(folder, compile("""
                sources:
                  - {name: in, on_error: skip, jdbc: {DB, query: "SELECT id, repeat('x', 1000) AS filler FROM (%s) s"}}
                sinks:
                  - {name: out, file: {path: '-', format: csv}}
                  - {name: copy, file: copy.csv}
                """.formatted(series(500_000)), VARIABLES));
        write("copy.csv", "old");
        Process process = launch(built, "-Xmx48m");
        process.getInputStream().skipNBytes(100_000_000);
        server.dropConnections();
        process.getInputStream().transferTo(OutputStream.nullOutputStream());
        assertThat(ending(process, 1)).contains("node 'in': cannot read");
        assertThat(lines("copy.csv")).containsExactly("old");
    }

    @Test
    void severalTablesAreReadAsOfOneMoment() throws Exception {
        sql("CREATE TABLE t AS " + series(600_000), "CREATE TABLE u AS " + series(1));
        BuiltPipeline built = BuiltPipeline.of(folder, compile("""
                sources:
                  - {name: in, jdbc: {DB, tables: [t, u], partition_by: {column: id, rows: 100000}}}
                sinks:
                  - {name: first, tables: t, file: {path: '-', format: jsonl}}
                  - {name: second, tables: u, file: DIR/u.csv}
                """, VARIABLES));
        Process process = launch(built, "-Xmx128m");
        process.getInputStream().skipNBytes(1);
        sql("INSERT INTO u VALUES (2)");
        process.getInputStream().transferTo(OutputStream.nullOutputStream());
        ending(process, 0);
        assertThat(lines("u.csv")).containsExactly("id", "1");
    }

    private Process launch(BuiltPipeline built, String heap) throws IOException {
        ProcessBuilder builder = built.process(List.of(heap), List.of("--threads", "2"));
        builder.environment().putAll(VARIABLES);
        return builder.redirectError(folder.resolve("stderr").toFile()).start();
    }

    private String ending(Process process, int exit) throws Exception {
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        String stderr = Files.readString(folder.resolve("stderr"));
        assertThat(ended ? process.exitValue() : -1).as(stderr).isEqualTo(exit);
        return stderr;
    }

    @Test
    void credentialsReachNoFileAndNoMessage() throws Exception {
        sql("CREATE TABLE t (id int)");
        Compilation compilation = compile(unload("table: t", ""), VARIABLES);
        Pipeline pipeline = BuiltPipeline.of(folder, compilation).load();
        assertThat(compilation.problems().notes())
                .isNotEmpty()
                .noneMatch(note -> note.contains(DatabaseServer.PASSWORD));
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain(DatabaseServer.PASSWORD);
            }
        }
        assertThat(compile(unload("table: t", ""), Map.of("DB_PASSWORD", "wrong-4712"))
                        .problems()
                        .report())
                .contains("the database says")
                .doesNotContain("wrong-4712");
        assertThatThrownBy(() -> pipeline.run(options().param("password", "wrong-4712")))
                .hasMessageContaining(DatabaseServer.USER)
                .hasMessageNotContaining("wrong-4712");
    }

    @Test
    void aRowOfATransactionThatWasOpenComesWithALaterRun() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY)");
        Pipeline pipeline = incremental("id", "id: int");
        try (Connection late = connect();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (2)");
            assertThat(after(pipeline, "INSERT INTO t VALUES (1), (3)")).containsExactly("1", "3");
            assertThat(after(pipeline, "INSERT INTO t VALUES (4)")).containsExactly("4");
            late.commit();
        }
        assertThat(after(pipeline, "INSERT INTO t VALUES (5)")).containsExactly("2", "5");
        // The floor has risen now, so what lies below it is no longer read.
        assertThat(after(pipeline, "INSERT INTO t VALUES (0)")).isEmpty();
    }

    @Test
    void aUserWhoMayOnlyReadMissesNoLateRow() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1), (3)");
        sql(createReader());
        Pipeline pipeline = build("""
                sources:
                  - name: in
                    jdbc: {url: '%s', username: reader, password: '${password}', table: t, incremental: id}
                    schema: {fields: {id: int}}
                sinks:
                  - {name: out, file: {path: DIR/out.csv, mode: replace}}
                """.formatted(url()));
        try (Connection late = connect();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (2)");
            assertThat(after(pipeline)).containsExactly("1", "3");
            late.commit();
        }
        assertThat(after(pipeline)).containsExactly("2");
    }

    /** Makes the user {@code reader}, who may only select from t. */
    abstract String[] createReader();

    /** Writers take their ids in order, and commit or roll back in another, while runs come and go. */
    @Test
    void eachCommittedRowArrivesOnce() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, n int)", "CREATE TABLE u (id int)");
        Pipeline pipeline = build("""
                sources:
                  - {name: in, jdbc: {DB, table: t, incremental: n}, schema: {fields: {id: int}}}
                sinks:
                  - {name: db, jdbc: {DB, table: u}}
                """);
        Random random = new Random(15);
        int id = 0;
        try (Connection one = connect();
                Connection two = connect();
                Connection three = connect()) {
            List<Connection> writers = List.of(one, two, three);
            for (Connection writer : writers) {
                writer.setAutoCommit(false);
            }
            for (int step = 1; step <= 120; step++) {
                Connection writer = writers.get(random.nextInt(writers.size()));
                try (Statement statement = writer.createStatement()) {
                    statement.execute("INSERT INTO t VALUES (" + ++id + ", " + id / 3 + ")");
                }
                int fate = random.nextInt(8);
                if (fate < 3) {
                    writer.commit();
                } else if (fate == 3) {
                    writer.rollback();
                }
                if (step % 20 == 0) {
                    pipeline.run(options().state(folder.resolve("state")));
                }
            }
            one.commit();
            three.commit();
        }
        pipeline.run(options().state(folder.resolve("state")));
        assertThat(rows("SELECT id FROM u ORDER BY id"))
                .hasSizeGreaterThan(50)
                .isEqualTo(rows("SELECT id FROM t ORDER BY id"));
    }

    @Test
    void theWideJobLoadsAndLoadsAgain() throws Exception {
        Users.writeCsv(folder.resolve("users.csv"), 3000);
        Pipeline pipeline = build(load("{path: DIR/users.csv, header: false}", Users.schema(), "table: t"));
        pipeline.run(options());
        pipeline.run(options());
        assertThat(rejects()).isEmpty();
        run(unload("query: SELECT * FROM t ORDER BY id", Users.schema())
                .replace("DIR/out.jsonl", "{path: DIR/out.csv, header: false}"));
        assertThat(folder.resolve("out.csv")).hasSameTextualContentAs(folder.resolve("users.csv"));
    }

    @Test
    void aStreamLosesNothingWithItsConnection() throws Exception {
        createFamily("ON DELETE CASCADE", "");
        Family family = new Family(SEED);
        try (FamilyRun run = new FamilyRun(build(STREAM))) {
            run.give(family.transaction(80), FamilyFeed.Phase.STREAMING);
            for (int round = 0; round < 4; round++) {
                run.offer(
                        family.transaction(30),
                        round % 2 == 0 ? FamilyFeed.Phase.STREAMING : FamilyFeed.Phase.CATCHING_UP);
                run.offer(List.of(), FamilyFeed.Phase.CATCHING_UP);
                // Once the source has asked for more, the sinks have had those rows.
                while (!FamilyFeed.PARTS.isEmpty()) {
                    Thread.sleep(1);
                }
                server.dropConnections();
                run.give(round < 2 ? List.of() : family.transaction(5), FamilyFeed.Phase.STREAMING);
                assertHolds(family);
            }
            assertThat(run.stop().toString()).contains("reconnecting");
        }
    }

    @Test
    void aStreamWaitsForItsDatabaseUntilItIsStoppedOrHasWaitedLongEnough() throws Exception {
        createFamily("", "");
        Family family = new Family(SEED);
        try (Relay relay = new Relay(server.port())) {
            String relayed = STREAM.replace(
                    "DB,",
                    "url: '" + url().replace(":" + server.port(), ":" + relay.port()) + "', username: "
                            + DatabaseServer.USER + ", password: '${password}',");
            try (FamilyRun run = new FamilyRun(build(relayed))) {
                run.give(family.transaction(40), FamilyFeed.Phase.STREAMING);
                relay.cut();
                FamilyFeed.Part part = run.offer(family.transaction(40), FamilyFeed.Phase.STREAMING);
                relay.awaitRefusals(2);
                relay.mend();
                run.await(part.saved);
                assertHolds(family);

                relay.cut();
                run.offer(family.transaction(40), FamilyFeed.Phase.STREAMING);
                relay.awaitRefusals(2);
                assertThatThrownBy(run::stop).hasMessageContaining("stopped while the database was away");
            }
            relay.mend();
            try (FamilyRun run = new FamilyRun(build(relayed.replace("batch_size: 20", "reconnect: 100ms")))) {
                run.give(List.of(), FamilyFeed.Phase.STREAMING);
                relay.cut();
                assertThatThrownBy(() -> run.give(family.transaction(40), FamilyFeed.Phase.STREAMING))
                        .hasMessageContaining("did not come back");
            }
        }
    }
}
