package dev.cannery.codegen.internal.check.cel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.emit.tree.Steps;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.value.text.TextValues;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large expressions stay within what the JIT compiles, and common ones allocate nothing. */
class ScaleTest {
    private static final int WIDTH = 600;

    private static String join(String separator, IntFunction<String> part) {
        return IntStream.range(0, WIDTH).mapToObj(part).collect(joining(separator));
    }

    private static Expression compile(String source, Schema schema) {
        List<String> problems = new ArrayList<>();
        return Cel.compile(source, FakeScope.of(schema, problems)).orElseThrow(() -> new AssertionError(problems));
    }

    @Test
    void noMethodIsTooLargeToCompile(@TempDir Path folder) throws Exception {
        Row row = new Row(Schema.of(IntStream.range(0, WIDTH)
                .mapToObj(i -> new Column("c" + i, Type.INT))
                .toList()));
        IntStream.range(0, WIDTH).forEach(i -> row.cell(i).setValue(i));
        Map<String, Object> expected = new LinkedHashMap<>();
        expected.put(join(" + ", i -> "record.c" + i), (long) WIDTH * (WIDTH - 1) / 2);
        expected.put(join(" || ", i -> "10 / record.c" + i + " > 10") + " || record.c1 == 1", true);
        expected.put(join(" && ", i -> "record.c" + i + " >= 0"), true);
        expected.put(join("", i -> "record.c599 == " + i + " ? 'v" + i + "' : ") + "'other'", "v599");
        expected.put("[1, 2].exists(x, [" + join(", ", i -> "record.c" + i + " * x") + "][7] == 14)", true);
        expected.put("coalesce(" + join(", ", i -> "record.c" + i) + ")", 0L);
        expected.put("record.c599 in [" + join(", ", i -> i + ", " + (i + 1000) + ", " + -i) + "]", true);
        expected.put("{" + join(", ", i -> i + ": 'v" + i + "'") + "}[record.c77]", "v77");
        Steps steps = new Steps(row, folder);
        expected.keySet().forEach(source -> steps.add(compile(source, row.schema())));
        steps.compile();
        int step = 0;
        for (Object value : expected.values()) {
            assertThat(steps.run(step)).containsExactly(value);
            assertThat(longestMethod(steps.classFile(step++))).isBetween(1, 7_999);
        }
    }

    /** Leaves out the constructor, which runs once. */
    private static int longestMethod(Path classFile) {
        StringWriter listing = new StringWriter();
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(listing), new PrintWriter(listing), "-c", "-p", classFile.toString());
        String methods = listing.toString().substring(listing.toString().indexOf(": return"));
        return Pattern.compile("(?m)^ +(\\d+): [a-z]")
                .matcher(methods)
                .results()
                .mapToInt(match -> Integer.parseInt(match.group(1)))
                .max()
                .orElse(0);
    }

    @Test
    void commonExpressionsAllocateNothing(@TempDir Path folder) throws Exception {
        Type item = Type.struct(new Column("sku", Type.STRING), new Column("qty", Type.INT));
        Row row = new Row(Schema.of(
                new Column("n", Type.BIGINT),
                new Column("price", Type.decimal(12, 2)),
                new Column("s", Type.STRING),
                new Column("day", Type.DATE),
                new Column("items", Type.array(item)),
                new Column("m", Type.map(Type.STRING, Type.INT))));
        List<String> texts =
                List.of("1000", "19.99", "active", "2024-03-05", "[{\"sku\":\"a\",\"qty\":2}]", "{\"a\":1}");
        IntStream.range(0, row.size()).forEach(i -> TextValues.parse(texts.get(i), row.cell(i)));
        List<String> sources = List.of(
                "record.s == 'active' && record.n > params.limit",
                "record.price * 1.1 + 2",
                "record.price / 3 > record.n ? 'dear' : record.s",
                "record.s.startsWith('act') || record.s in ['a', 'b', 'c', 'd']",
                "record.s.trim().upperAscii().substring(1) + '!'",
                "record.day + duration('24h') > timestamp('2024-01-01T00:00:00Z')",
                "record.items.exists(i, i.qty * record.n > 5000) || record.items.exists_one(i, i.sku == 'a')",
                "coalesce(record.items[0].qty, 0) + size(record.items) + record.m['a'] + size(record.s)");
        Steps steps = new Steps(row, folder);
        for (String source : sources) {
            Expression value = compile(source, row.schema());
            Column column = new Column("v", value.type());
            steps.add(new Statement.Write(column, value), column);
        }
        steps.compile();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int runs = 1_000;
        for (int i = 0; i < sources.size(); i++) {
            Runnable step = steps.instance(i);
            step.run();
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int run = 0; run < runs; run++) {
                step.run();
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .as(steps.source(i))
                    .isLessThan(8L * runs);
        }
    }
}
