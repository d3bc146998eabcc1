package dev.cannery.testkit;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.acme.MemoryStore;
import com.example.acme.Parts;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.plan.Target;
import dev.cannery.codegen.testing.BuiltPipeline;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes the connectors of {@code com.example.acme}, which a user could have written, through the compiler and the run. */
class ConnectorApiTest {
    private static final String TICKETS = """
            params: {last: "0", out: ""}
            sources: [{name: tickets, tickets: "${last}"}]
            sinks: [{name: out, parts: "${out}"}]
            """;

    @TempDir
    Path folder;

    @AfterEach
    void forget() {
        MemoryStore.FILES.clear();
        Parts.hook = step -> {};
    }

    @Test
    void theyUseThePublicApiAlone() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.cannery..internal..")
                .check(new ClassFileImporter().importPackages("com.example.acme"));
    }

    @Test
    void aFormatReadsAndWritesInAStoreWithGlobsGzipAndOurParser() throws Exception {
        remember("memory://in/b/2.pairs", "id=2;price=1.234,50\nid=x;price=1\n");
        remember("memory://in/a/1.pairs", "id=1;price=\n");
        remember("memory://in/_hidden/3.pairs", "id=3\n");
        Summary summary = build("""
                sources:
                  - name: in
                    file: {path: "memory://in/**/*.pairs", decimal_mark: ",", options: {separator: ";"}}
                    schema: {fields: {id: int, price: "decimal(6,2)"}}
                    on_error: skip
                sinks: [{name: out, file: "memory://out/all.pairs.gz"}]
                """).run(new RunOptions());
        assertThat(summary.node("in").bad()).isEqualTo(1);
        assertThat(new GZIPInputStream(new ByteArrayInputStream(MemoryStore.FILES.get("memory://out/all.pairs.gz"))))
                .hasContent("id=1\nid=2 price=1234.50\n");

        build("""
                params: {from: a.csv, to: b.csv}
                sources: [{name: in, file: "${from}", schema: {fields: {id: int, price: double}}}]
                sinks: [{name: out, file: "${to}"}]
                """)
                .run(new RunOptions().param("from", "memory://out/all.pairs.gz").param("to", folder + "/back.csv"));
        assertThat(folder.resolve("back.csv")).hasContent("id,price\n1,\n2,1234.5\n");
    }

    @Test
    void aFormatDeclaresItsColumnsToInfer() throws Exception {
        Files.writeString(folder.resolve("sample.pairs"), "city=Bonn zip=53111\n");
        build("""
                sources: [{name: in, file: "%1$s/sample.pairs", schema: {infer: sample.pairs}}]
                sinks: [{name: out, file: "%1$s/out.jsonl"}]
                """.formatted(folder)).run(new RunOptions());
        assertThat(folder.resolve("out.jsonl")).hasContent("{\"city\":\"Bonn\",\"zip\":\"53111\"}");
    }

    @Test
    void theBuildChecksAFormatsOptions() throws Exception {
        assertThat(problems(BuildEnvironment.empty(), """
                sources:
                  - {name: in, file: {path: a.pairs, options: {separator: "=", colour: red}}, schema: {fields: {id: int}}}
                sinks:
                  - {name: out, file: {path: b.csv, options: {delimiter: ";"}}}
                  - {name: log, input: in, file: {path: b.pairs, mode: append}}
                """))
                .contains(
                        "2:59: '=' cannot separate pairs",
                        "2:64: 'colour' does not apply to the format pairs",
                        "'delimiter' is an option of file itself",
                        "rows cannot be added to a pairs file");
    }

    @Test
    void generatedCodeNamesOnlyTheFormatsAndStoresThatAPathCanLeadTo() throws Exception {
        String copy = """
                params: {p: a}
                sources: [{name: in, file: "%s", schema: {fields: {id: int}}}]
                sinks: [{name: out, file: out.tsv}]
                """;
        assertThat(java(copy.formatted("data/${p}.csv")))
                .contains("new CsvInputFormat()")
                .doesNotContain("PairsFormat", "JsonInputFormat", "MemoryStore");
        assertThat(java(copy.formatted("${p}/a.csv")))
                .contains("new MemoryStore()")
                .doesNotContain("PairsFormat");
        assertThat(java(copy.formatted("data/${p}")))
                .contains("new PairsFormat()", "new JsonInputFormat()")
                .doesNotContain("MemoryStore");
    }

    @Test
    void aStoreWordsItsOwnMissingFile() throws Exception {
        Pipeline pipeline = build("""
                sources: [{name: in, file: "memory://in/a.csv", schema: {fields: {id: int}}}]
                sinks: [{name: out, file: "memory://out/a.csv"}]
                """);
        assertThatThrownBy(() -> pipeline.run(new RunOptions()))
                .hasMessageContaining("cannot read memory://in/a.csv: nothing is remembered there");
        assertThat(MemoryStore.FILES).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:h2:mem:acme", "${db}"})
    void aDialectServesItsUrls(String url) throws Exception {
        remember("memory://in/a.csv", "name\nAnn\n");
        Pipeline pipeline = build("""
                params: {db: "jdbc:h2:mem:acme"}
                sources: [{name: people, file: "memory://in/a.csv", schema: {fields: {name: string}}}]
                sinks: [{name: out, jdbc: {url: "%s"}}]
                """.formatted(url));
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:acme")) {
            pipeline.run(new RunOptions());
            ResultSet found =
                    database.createStatement().executeQuery("SELECT \"name\" FROM \"people\" WHERE \"name\" = 'ANN'");
            assertThat(found.next()).as("the column ignores case").isTrue();
            assertThat(found.getString(1)).isEqualTo("Ann");
        }
    }

    @Test
    void anIncrementalSourceGoesOnWhereTheLastRunEnded() throws Exception {
        Pipeline pipeline = build(TICKETS);
        assertThat(pipeline.run(tickets(3)).node("out").out()).isEqualTo(3);
        assertThat(pipeline.run(tickets(3)).node("out").out()).isZero();
        assertThat(pipeline.run(tickets(5)).node("out").out()).isEqualTo(2);
        assertThat(published()).containsExactlyInAnyOrderElementsOf(rows(5));
    }

    @Test
    void aClusterRefusesAnIncrementalSourceWhosePositionItCouldNotSave() throws Exception {
        assertThat(problems(BuildEnvironment.empty().aimAt(Target.SPARK), TICKETS))
                .contains("cannot run 'tickets': it is incremental");
    }

    @Test
    void theWritersOfAParallelSinkWriteAtOnceAndNothingShowsBeforeTheCommit() throws Exception {
        CyclicBarrier together = new CyclicBarrier(3);
        Parts.hook = step -> {
            if (step.equals("write")) {
                together.await(20, TimeUnit.SECONDS);
                assertThat(published()).isEmpty();
            }
        };
        build(TICKETS).run(tickets(9));
        assertThat(published()).containsExactlyInAnyOrderElementsOf(rows(9));
        assertThat(out().toFile().list()).hasSize(3);
    }

    @Test
    void aFailedRunLeavesNothingStaged() throws Exception {
        Pipeline pipeline = build(TICKETS);
        AtomicInteger rows = new AtomicInteger();
        Parts.hook = step -> {
            if (rows.incrementAndGet() == 4) {
                throw new IOException("the disk is full");
            }
        };
        assertThatThrownBy(() -> pipeline.run(tickets(9).threads(1))).hasMessageContaining("the disk is full");
        assertThat(out()).isEmptyDirectory();
    }

    @Test
    void theNextRunFinishesACommitThatWasCutShort() throws Exception {
        Pipeline pipeline = build(TICKETS);
        cutTheCommitShort();
        assertThatThrownBy(() -> pipeline.run(tickets(6))).hasMessageContaining("cut short");
        assertThat(published()).hasSize(2);

        Parts.hook = step -> {};
        assertThat(pipeline.run(tickets(7)).node("out").out()).isEqualTo(1);
        assertThat(published()).containsExactlyInAnyOrderElementsOf(rows(7));
    }

    @Test
    void aDatabaseBesideAParallelSinkGetsEachRowOnceToo() throws Exception {
        Pipeline pipeline = build(TICKETS.replace(
                "\"${out}\"}]", "\"${out}\"}, {name: db, input: tickets, jdbc: {url: 'jdbc:h2:mem:beside'}}]"));
        try (Connection database = DriverManager.getConnection("jdbc:h2:mem:beside")) {
            cutTheCommitShort();
            assertThatThrownBy(() -> pipeline.run(tickets(6))).hasMessageContaining("cut short");
            Parts.hook = step -> {};
            pipeline.run(tickets(7));
            ResultSet count = database.createStatement().executeQuery("SELECT count(*) FROM \"tickets\"");
            assertThat(count.next()).isTrue();
            assertThat(count.getInt(1)).isEqualTo(7);
        }
        assertThat(published()).containsExactlyInAnyOrderElementsOf(rows(7));
    }

    @Test
    void receiptsThatNoLaterRunCanFindAreDiscarded() throws Exception {
        Pipeline pipeline = build(TICKETS);
        cutTheCommitShort();
        RunOptions stateless = new RunOptions().threads(3).param("last", "6").param("out", out().toString());
        assertThatThrownBy(() -> pipeline.run(stateless)).hasMessageContaining("cut short");
        assertThat(out().toFile().list()).singleElement().asString().doesNotStartWith(".");
    }

    /** Gives three writers equal shares, and fails after the first of their files is published. */
    private static void cutTheCommitShort() {
        CyclicBarrier together = new CyclicBarrier(3);
        Parts.hook = step -> {
            if (step.equals("rename")) {
                throw new IOException("cut short");
            }
            together.await(20, TimeUnit.SECONDS);
        };
    }

    private static void remember(String path, String text) {
        MemoryStore.FILES.put(path, text.getBytes(UTF_8));
    }

    private Pipeline build(String yaml) throws Exception {
        return BuiltPipeline.of(folder, yaml).load();
    }

    private String problems(BuildEnvironment environment, String yaml) throws IOException {
        Files.writeString(folder.resolve("pipeline.yaml"), yaml);
        return BuiltPipeline.compile(folder, environment).problems().report();
    }

    private String java(String yaml) throws IOException {
        Files.writeString(folder.resolve("pipeline.yaml"), yaml);
        return String.join(
                "",
                BuiltPipeline.compile(folder, BuildEnvironment.empty())
                        .java("p")
                        .values());
    }

    private Path out() throws IOException {
        return Files.createDirectories(folder.resolve("out"));
    }

    private RunOptions tickets(int last) throws IOException {
        return new RunOptions()
                .threads(3)
                .state(folder.resolve("state"))
                .param("last", Integer.toString(last))
                .param("out", out().toString());
    }

    private static List<String> rows(int last) {
        return IntStream.rangeClosed(1, last).mapToObj(n -> "{\"n\":" + n + "}").toList();
    }

    private List<String> published() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : out().toFile().list((parent, name) -> !name.startsWith("."))) {
            lines.addAll(Files.readAllLines(out().resolve(name)));
        }
        return lines;
    }
}
