package dev.cannery.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.Pipeline;
import dev.cannery.api.RunOptions;
import dev.cannery.api.Summary;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What holds on every database for a sink that keeps a replica. */
abstract class ReplicaContract extends DatabaseContract {
    static final String CHANGES = "{path: DIR/in.jsonl, format: debezium_json}";

    /** Writes the file of {@link #CHANGES}, from messages in single quotes. */
    void changes(String... messages) throws IOException {
        write("in.jsonl", String.join("\n", messages).replace('\'', '"') + "\n");
    }

    static Summary verify(Pipeline pipeline) {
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

    @Test
    void aLoadAddsMissingColumnsAndWidensNone() throws Exception {
        sql("CREATE TABLE t (id int PRIMARY KEY, code varchar(3), user_id int)", "INSERT INTO t VALUES (1, 'a', 7)");
        write("in.csv", "id,code,added,userId\n2,b,x,8\n");
        String schema =
                "fields: {id: bigint, code: string, added: varchar(5) not null, userId: int}, primary_key: [id]";
        assertThatThrownBy(() -> run(load("DIR/in.csv", schema, "table: t")))
                .message()
                .containsIgnoringCase("no column 'userId', but has 'user_id'");

        write("in.csv", "id,code,added\n2,b,x\n");
        Pipeline pipeline = build(load("DIR/in.csv", schema.replace(", userId: int", ""), "table: t"));
        assertThatThrownBy(() -> pipeline.run(options().limit(1))).hasMessageContaining("no column 'added'");
        assertThat(rows("SELECT * FROM t")).containsExactly("1|a|7");
        assertThat(pipeline.run(options()).toString())
                .contains("a new column 'added'")
                .doesNotContain("widened");
        assertThat(rows("SELECT * FROM t ORDER BY id")).containsExactly("1|a|7|NULL", "2|b|NULL|x");
    }

    @Test
    void aChangeStreamLoosensTheColumnsThatAreTooTight() throws Exception {
        sql(
                "CREATE TABLE t (id int PRIMARY KEY, code varchar(3) DEFAULT 'new' NOT NULL, n smallint, money decimal(6,3),"
                        + " note varchar(2) NOT NULL, roomy varchar(99), dropped int NOT NULL)",
                "INSERT INTO t VALUES (1, 'a', 2, 1.125, 'b', 'c', 3)");
        changes(
                "{'op':'c','after':{'id':5000000000,'code':'too long','n':70000,'money':1234567.5,'note':null}}",
                "{'op':'c','after':{'id':2,'code':'b','note':'any length'}}");
        Pipeline pipeline = build(load(
                CHANGES,
                "fields: {id: bigint, code: varchar(9) not null, n: int, money: 'decimal(8,1)', note: string, roomy: varchar(5)}, primary_key: [id]",
                "table: t"));
        assertThat(pipeline.run(options()).toString())
                .contains("made nullable")
                .doesNotContain("could not", "roomy", "ROOMY");
        assertThat(rejects()).isEmpty();
        assertThat(rows("SELECT * FROM t WHERE id = 1")).containsExactly("1|a|2|1.125|b|c|3");
        assertThat(rows("SELECT id, code, n FROM t WHERE money = 1234567.5"))
                .containsExactly("5000000000|too long|70000");
        assertThat(pipeline.run(options()).toString()).doesNotContain("widened", "made nullable");

        sql("INSERT INTO t (id) VALUES (9)");
        assertThat(rows("SELECT code FROM t WHERE id = 9")).containsExactly("new");
        assertThatThrownBy(() -> sql("INSERT INTO t (id, code) VALUES (10, NULL)"))
                .isInstanceOf(SQLException.class);
    }
}
