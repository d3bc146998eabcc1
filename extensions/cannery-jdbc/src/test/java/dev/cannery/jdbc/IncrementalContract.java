package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds of {@code incremental} on every database. */
abstract class IncrementalContract extends ConstraintsContract {
    /** A pipeline from the table t to out.csv, which holds each run's rows. */
    Pipeline incremental(String column, String fields) throws Exception {
        return build("""
                sources:
                  - {name: in, on_error: skip, jdbc: {DB, table: t, incremental: %s}, schema: {fields: {%s}}}
                sinks:
                  - {name: out, file: {path: DIR/out.csv, mode: replace}}
                """.formatted(column, fields));
    }

    /** Runs statements, then the pipeline, and gives the rows that it delivered. */
    List<String> after(Pipeline pipeline, String... statements) throws Exception {
        sql(statements);
        pipeline.run(options().state(folder.resolve("state")));
        return lines("out.csv").stream().skip(1).sorted().toList();
    }

    @Test
    void anIncrementalReadMissesNoTieAndRepeatsNothing() throws Exception {
        sql("CREATE TABLE t (id int, changed " + timestamp() + ")", "CREATE TABLE u (id int, CHECK (id <> 99))");
        Pipeline pipeline = build("""
                sources:
                  - {name: in, jdbc: {DB, table: t, incremental: changed, partition_by: {column: id, rows: 2}}, schema: {fields: {id: int}}}
                sinks:
                  - {name: out, file: {path: DIR/out.csv, mode: replace}}
                  - {name: picky, jdbc: {DB, table: u}}
                """);
        String add = "INSERT INTO t VALUES ";
        String early = "'2024-03-10 02:30:00.000001'";
        String late = "'2024-03-10 02:30:00.000002'";
        assertThat(after(pipeline, add + "(1, '2020-01-01 00:00:00'), (2, " + early + "), (3, NULL)"))
                .containsExactly("1", "2", "3");
        assertThat(after(pipeline, add + "(4, " + early + "), (2, " + early + "), (5, NULL)"))
                .containsExactly("2", "4", "5");
        assertThatThrownBy(() -> after(pipeline, add + "(6, " + early + "), (7, " + late + "), (99, " + late + ")"))
                .hasMessageContaining("refused");
        assertThat(after(pipeline, "DELETE FROM t WHERE id = 99", add + "(8, " + late + ")"))
                .containsExactly("6", "7", "8");
        assertThat(after(pipeline, add + "(9, " + late + ")")).containsExactly("9");
        assertThat(after(pipeline)).isEmpty();
        assertThat(rows("SELECT count(*) FROM u")).containsExactly("10");
    }

    @Test
    void aBadRowIsNoPositionAndComesOnceItIsMended() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(9))");
        Pipeline pipeline = incremental("id", "id: int, code: varchar(2)");
        assertThat(after(pipeline, "INSERT INTO t VALUES (1, 'a'), (900, 'too long')"))
                .containsExactly("1,a");
        assertThat(after(pipeline, "INSERT INTO t VALUES (2, 'b')")).containsExactly("2,b");
        assertThat(after(pipeline, "UPDATE t SET code = 'z' WHERE id > 1")).containsExactly("900,z");
    }

    @Test
    void aTimeInTheFutureIsNoPosition() throws Exception {
        sql("CREATE TABLE t (id int, changed " + timestamp() + ")");
        Pipeline pipeline = incremental("changed", "id: int");
        assertThat(after(pipeline, "INSERT INTO t VALUES (1, '2024-01-01 00:00:00'), (2, '2924-01-01 00:00:00')"))
                .containsExactly("1", "2");
        assertThat(after(pipeline, "INSERT INTO t VALUES (3, '2024-01-02 00:00:00')"))
                .containsExactly("3");
    }

    @Test
    void aRebuildWithOtherColumnsRepeatsNothing() throws Exception {
        sql("CREATE TABLE t (id int, n int, code varchar(9))");
        assertThat(after(incremental("n", "id: int, code: string"), "INSERT INTO t VALUES (1, 5, 'a')"))
                .containsExactly("1,a");
        assertThat(after(incremental("n", "n: int, id: int"), "INSERT INTO t VALUES (2, 5, 'b')"))
                .containsExactly("5,2");
    }

    @Test
    void aQueryWithOtherParamsIsRefusedItsState() throws Exception {
        sql("CREATE TABLE t (id int, shop int)", "INSERT INTO t VALUES (9, 1), (3, 2)");
        Pipeline pipeline = build("""
                sources:
                  - {name: in, jdbc: {DB, query: 'SELECT id FROM t WHERE shop = ${least}', incremental: id}, schema: {fields: {id: int}}}
                sinks:
                  - {name: out, file: {path: DIR/out.csv, mode: append}}
                """);
        assertThat(after(pipeline)).containsExactly("9");
        assertThatThrownBy(() -> pipeline.run(options().param("least", "2").state(folder.resolve("state"))))
                .hasMessageContaining("other params");
    }
}
