package dev.cannery.codegen.internal.emit.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.value.json.JsonValues;
import dev.cannery.internal.value.text.TextValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every cast that the build allows, from a cell and from an object, compiles and either converts or is a bad row. */
class CastsTest {
    private static final Map<Type, String> SAMPLES = new LinkedHashMap<>();

    static {
        List.of(
                        Type.BOOLEAN,
                        Type.TINYINT,
                        Type.BIGINT_UNSIGNED,
                        Type.FLOAT,
                        Type.DOUBLE,
                        Type.decimal(5, 2),
                        Type.decimal(30, 1),
                        Type.varchar(4),
                        Type.JSON)
                .forEach(type -> SAMPLES.put(type, "1"));
        SAMPLES.put(Type.BYTES, "aGk=");
        SAMPLES.put(Type.DATE, "2024-03-05");
        SAMPLES.put(Type.TIME, "00:00:00");
        SAMPLES.put(Type.TIMESTAMP, "2024-03-05 00:00:00");
        SAMPLES.put(Type.TIMESTAMP_TZ, "2024-03-05 00:00:00Z");
        SAMPLES.put(Type.array(Type.INT), "[1,null]");
        SAMPLES.put(Type.array(Type.decimal(3, 1)), "[1,null]");
        SAMPLES.put(Type.map(Type.STRING, Type.DOUBLE), "{\"a\":1}");
        SAMPLES.put(Type.struct(new Column("a", Type.INT)), "{\"a\":1}");
    }

    @Test
    void likeValuesConvertToEachOther(@TempDir Path folder) throws Exception {
        List<Column> columns = new ArrayList<>();
        SAMPLES.keySet().forEach(type -> columns.add(new Column("c" + columns.size(), type)));
        Row row = new Row(Schema.of(columns));
        Steps steps = new Steps(row, folder);
        List<Runnable> checks = new ArrayList<>();
        for (Column from : columns) {
            TextValues.parse(SAMPLES.get(from.type()), row.cell(from));
            for (Column to : columns) {
                if (Casts.possible(from.type(), to.type())) {
                    Expression.Local held = new Expression.Local("held", from.type());
                    int step = steps.add(
                            Statement.block(
                                    new Statement.Write(to, new Expression.Cast(new Expression.Read(from), to.type())),
                                    new Statement.Emit(0),
                                    new Statement.Declare(held, new Expression.Read(from)),
                                    new Statement.Write(to, new Expression.Cast(held, to.type())),
                                    new Statement.Emit(0)),
                            to);
                    checks.add(() -> check(steps.run(step), from, to, row));
                }
            }
        }
        steps.compile();
        checks.forEach(Runnable::run);
        row.clear();
        checks.forEach(Runnable::run);
    }

    private static void check(List<Object> results, Column from, Column to, Row row) {
        Set<Kind> anything = Set.of(Kind.STRING, Kind.JSON);
        String description = from.type() + " to " + to.type();
        if (row.cell(from).isNull()
                || !(anything.contains(from.type().kind())
                        || anything.contains(to.type().kind()))) {
            String expected = "{\"" + to.name() + "\":" + JsonValues.format(row.cell(to)) + "}";
            assertThat(results).as(description).containsExactly(expected, expected);
        } else if (!(results.get(0) instanceof BadRowException)) {
            assertThat(results).as(description).containsExactly(results.get(0), results.get(0));
        }
    }
}
