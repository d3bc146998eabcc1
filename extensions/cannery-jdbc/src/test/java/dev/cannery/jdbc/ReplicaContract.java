package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import org.junit.jupiter.api.Test;

/** What holds on every database for a sink that keeps a replica. */
abstract class ReplicaContract extends DatabaseContract {
    private static Summary verify(Pipeline pipeline) {
        return pipeline.run(options().goal(RunOptions.Goal.VERIFY));
    }

    @Test
    void verifyFindsRowsThatWereChangedByHandAndChangesNothing() throws Exception {
        write("in.csv", "id,code\n1,a\n2,b\n3,\n");
        Pipeline pipeline = build(load("DIR/in.csv", KEYED, "table: t"));
        assertThatThrownBy(() -> verify(pipeline)).hasMessageContaining("3 keys differ");

        sql("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
        assertThatThrownBy(() -> verify(pipeline)).hasMessageContaining("id=1 differs in code");
        assertThat(rows("SELECT * FROM t")).containsExactly("1");

        sql("DROP TABLE t", "CREATE TABLE t (id int PRIMARY KEY, code varchar(20))");
        pipeline.run(options());
        assertThat(verify(pipeline).toString()).contains("rows that are equal: 3");

        sql("UPDATE t SET code = 'x' WHERE id = 1", "UPDATE t SET id = 4 WHERE id = 2");
        sql("UPDATE t SET code = 'far too long' WHERE id = 3");
        assertThatThrownBy(() -> verify(pipeline))
                .hasMessageContainingAll(
                        "4 keys differ",
                        "id=1 differs in code",
                        "id=2 is missing",
                        "id=3 has a value of another type",
                        "id=4 is only in the target");
        assertThatThrownBy(() -> verify(build(load("DIR/in.csv", KEYED, "table: t, shared: true"))))
                .hasMessageContaining("can be read back");
    }

    @Test
    void valuesInColumnsOfOtherTypesReadBackEqual() throws Exception {
        sql("CREATE TABLE t (id decimal(12,2) PRIMARY KEY, d " + timestamp() + ", z " + timestamp()
                + ", b int, f double precision, bin varchar(9), c char(5), n varchar(9))");
        write("in.csv", "id,d,z,b,f,bin,c,n\n1,2024-03-10,2024-03-10T02:30:00.5Z,true,0.1,AFz/,ab,1.50\n");
        Pipeline pipeline = build(load(
                "DIR/in.csv",
                "fields: {id: int, d: date, z: timestamp_tz, b: boolean, f: float, bin: bytes, c: string,"
                        + " n: 'decimal(3,2)'}, primary_key: [id]",
                "table: t"));
        pipeline.run(options());
        assertThat(verify(pipeline).toString()).contains("rows that are equal: 1");
    }
}
