package dev.cannery.codegen.internal.check.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.testing.Cases;
import dev.cannery.internal.function.library.Like;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class SqlTest {
    @TestFactory
    Stream<DynamicTest> values() throws Exception {
        return Trial.values(Path.of("target/sql/values").toAbsolutePath(), Trial.lines("values.txt"));
    }

    @TestFactory
    Stream<DynamicTest> mistakes(@TempDir Path folder) throws Exception {
        return Trial.mistakes(folder, Trial.lines("mistakes.txt"));
    }

    @Test
    void hundredsOfItemsReplaceTheColumnsThatTheyRead() throws Exception {
        int width = 600;
        Function<IntFunction<String>, String> each =
                part -> IntStream.range(0, width).mapToObj(part).collect(joining(","));
        String branches = IntStream.range(0, 300)
                .mapToObj(i -> "WHEN c299 = " + i + " THEN 'w" + i + "'")
                .collect(joining(" "));
        Cases.check("sql/wide", """
                -- pipeline.yaml --
                sources:
                  - {name: t, file: in.csv, schema: {fields: {%s}}}
                transforms:
                  - name: shift
                    sql: SELECT %s, CASE %s END AS w FROM t WHERE c1 IN (%s)
                sinks:
                  - {name: out, file: out.csv}
                -- in.csv --
                %5$s
                %4$s
                -- expected/out.csv --
                %5$s,w
                %6$s,w299
                """.formatted(
                        each.apply(i -> "c" + i + ": int"),
                        each.apply(i -> "ABS(c" + (i + 1) % width + " * 2) AS c" + i),
                        branches,
                        each.apply(Integer::toString),
                        each.apply(i -> "c" + i),
                        each.apply(i -> Integer.toString((i + 1) % width * 2))));
    }

    @Test
    void likeAgreesWithARegex() {
        Random random = new Random(1);
        List<String> signs = List.of("a", "b", "é", "😀", "\\", "%", "_");
        Supplier<List<String>> some = () -> random.ints(random.nextInt(6), 0, signs.size())
                .mapToObj(signs::get)
                .toList();
        TextCell cell = (TextCell) Cell.of(Type.STRING);
        for (int i = 0; i < 20_000; i++) {
            List<String> pattern = some.get();
            String regex = pattern.stream()
                    .map(sign -> sign.equals("%") ? ".*" : sign.equals("_") ? "." : Pattern.quote(sign))
                    .collect(joining());
            cell.set(String.join("", some.get()));
            assertThat(Like.matches(cell, Like.pattern(Like.escaped(String.join("", pattern), ""))))
                    .as("%s LIKE %s", cell, pattern)
                    .isEqualTo(cell.get().matches(regex));
        }
    }
}
