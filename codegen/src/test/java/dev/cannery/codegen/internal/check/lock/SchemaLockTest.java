package dev.cannery.codegen.internal.check.lock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.plan.CatalogException;
import dev.cannery.api.plan.CatalogException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaLockTest implements SchemaLock.Report {
    private static final SchemaLock.Fetch FIRST = table("id", "int not null", "name", "string", "age", "int");
    private static final SchemaLock.Fetch SECOND = table("name", "varchar(9)", "id", "int not null", "city", "string");

    @TempDir
    Path folder;

    private final List<String> log = new ArrayList<>();

    private static SchemaLock.Fetch table(String... namesAndTypes) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < namesAndTypes.length; i += 2) {
            columns.put(namesAndTypes[i], namesAndTypes[i + 1]);
        }
        return () -> Map.of("users", new LockedTable(columns, List.of("id")));
    }

    private static SchemaLock.Fetch failing(Reason reason) {
        return () -> {
            throw new CatalogException(reason, "no luck");
        };
    }

    private Map<String, LockedTable> build(boolean frozen, boolean offline, SchemaLock.Fetch fetch) throws IOException {
        log.clear();
        SchemaLock lock = new SchemaLock(folder, frozen, offline);
        Map<String, LockedTable> tables = lock.tables("load", "in", "table users", fetch, this);
        lock.save();
        return tables;
    }

    private Path file() {
        return folder.resolve(SchemaLock.FILE_NAME);
    }

    @Test
    void writesAColumnToALine() throws IOException {
        build(false, false, FIRST);
        assertThat(Files.readString(file())).isEqualTo("""
                {
                  "version": 1,
                  "pipelines": {
                    "load": {
                      "in": {
                        "from": "table users",
                        "tables": {
                          "users": {
                            "columns": {
                              "id": "int not null",
                              "name": "string",
                              "age": "int"
                            },
                            "primary_key": [ "id" ]
                          }
                        }
                      }
                    }
                  }
                }
                """);
    }

    @Test
    void logsEachChangeOnce() throws IOException {
        build(false, false, FIRST);
        build(false, false, SECOND);
        assertThat(log)
                .map(line -> line.replace("schemas.lock.json: table 'users': ", ""))
                .containsExactly(
                        "column 'name' changed from string to varchar(9)",
                        "column 'age' was dropped",
                        "column 'city' was added as string",
                        "the order of the columns changed to name, id, city");
        build(false, false, SECOND);
        assertThat(log).isEmpty();
    }

    @Test
    void frozenFailsOnAChangeAndLeavesTheFile() throws IOException {
        assertThat(build(true, false, FIRST)).isEmpty();
        assertThat(file()).doesNotExist();
        build(false, false, FIRST);
        String before = Files.readString(file());
        assertThat(build(true, false, FIRST)).isNotEmpty();
        assertThat(build(true, false, SECOND)).isEmpty();
        assertThat(log).singleElement().asString().startsWith("error").contains("column 'age' was dropped");
        assertThat(file()).hasContent(before);
    }

    @Test
    void frozenFailsWhereItCannotCheck() throws IOException {
        build(false, false, FIRST);
        for (CatalogException.Reason reason : CatalogException.Reason.values()) {
            assertThat(build(true, false, () -> {
                        throw new CatalogException(reason, "no answer");
                    }))
                    .isEmpty();
            assertThat(log).singleElement().asString().startsWith("error").contains("no answer");
        }
        assertThat(build(true, true, FIRST)).isEmpty();
        assertThat(log).singleElement().asString().startsWith("error").contains("offline", "frozen");
    }

    @Test
    void standsInUnlessTheServerRefuses() throws Exception {
        assertThat(build(false, true, FIRST)).isEmpty();
        assertThat(build(false, false, failing(Reason.UNREACHABLE))).isEmpty();
        assertThat(log).containsExactly("error no luck, and schemas.lock.json has no schema from table users");

        build(false, false, FIRST);
        assertThat(build(false, true, SECOND)).isEqualTo(FIRST.tables());
        assertThat(build(false, false, failing(Reason.UNREACHABLE))).isEqualTo(FIRST.tables());
        assertThat(log).containsExactly("warning no luck; using schemas.lock.json");
        assertThat(build(false, false, failing(Reason.REFUSED))).isEmpty();
    }

    @Test
    void answersNoOtherQuestion() throws IOException {
        build(false, false, FIRST);
        assertThat(new SchemaLock(folder, false, true).tables("load", "in", "table orders", FIRST, this))
                .isEmpty();
    }

    @Test
    void dropsWhatNoSourceAsksFor() throws IOException {
        build(false, false, FIRST);
        SchemaLock lock = new SchemaLock(folder, false, false);
        lock.tables("renamed", "in", "table users", FIRST, this);
        lock.dropUnused();
        lock.save();
        assertThat(Files.readString(file())).contains("\"renamed\"").doesNotContain("\"load\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<<<<<<< HEAD", "{\"version\": 2}", "{\"version\": 1}"})
    void neverOverwritesAFileThatItCannotRead(String text) throws IOException {
        Files.writeString(file(), text);
        assertThat(build(false, false, FIRST)).isEmpty();
        assertThat(log).singleElement().asString().startsWith("error cannot read schemas.lock.json");
        assertThat(file()).hasContent(text);
    }

    @Override
    public void info(String message) {
        log.add(message);
    }

    @Override
    public void warning(String message, String hint) {
        log.add("warning " + message);
    }

    @Override
    public void error(String message, String hint) {
        log.add("error " + message);
    }
}
