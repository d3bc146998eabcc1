package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A single file that gets an incremental source's rows, and has no {@code mode}. */
class IncrementalFileTest extends Fixture {
    private Pipeline pipeline;

    @Override
    String url() {
        return "jdbc:sqlite:" + folder.resolve("app.db");
    }

    @BeforeEach
    void build() throws Exception {
        sql("CREATE TABLE t (id int)");
        pipeline = build(unload("table: t, incremental: id", "fields: {id: int}"));
    }

    private void runAfter(String... statements) throws SQLException {
        sql(statements);
        pipeline.run(options().state(folder.resolve("state")));
    }

    @Test
    void isNeverOverwritten() throws Exception {
        runAfter();
        assertThat(folder.resolve("out.jsonl")).doesNotExist();
        // A failed run leaves no rejects, which would stop its own retry.
        Files.writeString(folder.resolve("out.jsonl"), "");
        assertThatThrownBy(() -> runAfter("INSERT INTO t VALUES ('bad'), (1)"))
                .hasMessageContaining("out.jsonl exists");
        Files.delete(folder.resolve("out.jsonl"));
        runAfter();
        runAfter();
        assertThat(lines("out.jsonl")).containsExactly("{\"id\":1}");
        assertThat(rejects()).containsExactly("t:1 id");

        assertThatThrownBy(() -> runAfter("INSERT INTO t VALUES (2)"))
                .hasMessageContainingAll("out.jsonl exists", "mode: append");
        assertThat(lines("out.jsonl")).containsExactly("{\"id\":1}");
        Files.delete(folder.resolve("out.jsonl"));
        runAfter();
        assertThat(lines("out.jsonl")).containsExactly("{\"id\":2}");
    }
}
