package dev.cannery.codegen.internal.check.cel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.StructCell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.emit.tree.Steps;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.value.text.TextValues;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the lines of {@code expressions.txt} on one row, each as a {@code set}. A line is an expression, {@code =>}, and
 * then {@code type = JSON}, {@code bad row: text} or {@code error at offset: text}.
 */
class ExamplesTest {
    private static final Schema SCHEMA = Schema.of(
            new Column("id", Type.BIGINT.notNull()),
            new Column("qty", Type.INT),
            new Column("zero", Type.INT),
            new Column("none", Type.INT),
            new Column("big", Type.BIGINT_UNSIGNED),
            new Column("price", Type.decimal(12, 2)),
            new Column("huge", Type.decimal(65, 2)),
            new Column("rate", Type.DOUBLE),
            new Column("ratio", Type.FLOAT),
            new Column("name", Type.varchar(20)),
            new Column("blank", Type.STRING),
            new Column("yes", Type.BOOLEAN),
            new Column("unknown", Type.BOOLEAN),
            new Column("day", Type.DATE),
            new Column("clock", Type.TIME),
            new Column("at", Type.TIMESTAMP),
            new Column("data", Type.BYTES),
            new Column("doc", Type.JSON),
            new Column("nothing", Type.JSON),
            new Column("tags", Type.array(Type.STRING)),
            new Column("no tags", Type.array(Type.STRING)),
            new Column("attrs", Type.map(Type.STRING, Type.INT)),
            new Column("home", Type.struct(new Column("city", Type.STRING), new Column("since", Type.DATE))),
            new Column("away", Type.struct(new Column("city", Type.STRING.notNull()))),
            new Column(
                    "items",
                    Type.array(Type.struct(new Column("sku", Type.STRING), new Column("cost", Type.decimal(6, 2))))));

    private static final String ROW = """
            {"id": 9007199254740993, "qty": 3, "zero": 0, "big": 18446744073709551615, "price": 19.99, "rate": 0.1, "ratio": 0.1,
             "huge": 999999999999999999999999999999999999999999999999999999999999999.99, "name": " Zoë-12 ", "yes": true,
             "day": "2024-02-29", "clock": "14:30:00", "at": "2024-03-05T23:30:00.5", "data": "aGk=",
             "doc": {"n": 5, "x": 1.10, "long": 123456789012345678901234567890, "s": "hi", "list": [1, 2.50, null], "nil": null, "ok": true},
             "tags": ["b", null, "a"], "attrs": {"a": 1, "b": null}, "home": {"city": "Oslo", "since": "2020-01-01"},
             "items": [{"sku": "x", "cost": 2.50}, {"sku": "y", "cost": null}, {"sku": "z", "cost": 0.99}]}""";

    @TestFactory
    List<DynamicTest> examples(@TempDir Path folder) throws Exception {
        StructCell values = (StructCell) Cell.of(Type.struct(SCHEMA.columns()));
        TextValues.parse(ROW, values);
        Steps steps = new Steps(
                new Row(
                        SCHEMA,
                        IntStream.range(0, values.size())
                                .mapToObj(values::field)
                                .toList(),
                        new Envelope()),
                folder);
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/cel/expressions.txt"))) {
            if (!line.isEmpty() && !line.startsWith("#")) {
                String[] parts = line.split(" +=> ", 2);
                Supplier<String> outcome = outcome(steps, parts[0]);
                boolean fragment = parts[1].startsWith("bad row") || parts[1].startsWith("error");
                tests.add(DynamicTest.dynamicTest(parts[0], () -> {
                    if (fragment) {
                        assertThat(outcome.get()).as(parts[0]).containsSubsequence(parts[1].split(" \\.\\.\\. ", -1));
                    } else {
                        assertThat(outcome.get()).as(parts[0]).isEqualTo(parts[1]);
                    }
                }));
            }
        }
        steps.compile();
        return tests;
    }

    private static Supplier<String> outcome(Steps steps, String source) {
        List<String> problems = new ArrayList<>();
        Optional<Expression> value = Cel.compile(source, FakeScope.of(SCHEMA, problems));
        if (value.isEmpty()) {
            return () -> "error at " + String.join("; ", problems);
        }
        Column column = new Column("v", value.get().type());
        int step = steps.add(Statement.block(new Statement.Write(column, value.get()), new Statement.Emit(0)), column);
        return () -> {
            Object result = steps.run(step).get(0);
            return result instanceof String json
                    ? column.type() + " = " + json.substring("{\"v\":".length(), json.length() - 1)
                    : "bad row: " + ((BadRowException) result).getMessage();
        };
    }
}
