package dev.cannery.codegen.internal.optimize;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** A seeded pipeline that gives every rule something to do: constants, params, repeats, dead columns and bad rows. */
final class RandomPipeline {
    static final String FIELDS =
            "k: int, t: tinyint, i: int, n: bigint, d: \"decimal(6,2)\", w: \"decimal(30,4)\", f: double, s: string, v: varchar(3), day: date";

    private enum Sort {
        INTEGER,
        DECIMAL,
        DOUBLE,
        TEXT,
        DATE,
        BOOLEAN
    }

    private final Random random;
    private final Map<String, Sort> columns = new LinkedHashMap<>();
    private final Map<Sort, List<String>> earlier = new EnumMap<>(Sort.class);
    private final List<String> transforms = new ArrayList<>();
    private final List<String> sinks = new ArrayList<>();
    private String last = "in";
    private int names;

    RandomPipeline(long seed) {
        random = new Random(seed);
        List.of("k", "t", "i", "n").forEach(name -> columns.put(name, Sort.INTEGER));
        List.of("d", "w").forEach(name -> columns.put(name, Sort.DECIMAL));
        List.of("s", "v").forEach(name -> columns.put(name, Sort.TEXT));
        columns.put("f", Sort.DOUBLE);
        columns.put("day", Sort.DATE);
        for (int count = 2 + random.nextInt(6); count > 0; count--) {
            node();
        }
        if (random.nextInt(4) > 0) {
            add("select: [" + String.join(", ", new LinkedHashSet<>(List.of(column(), column()))) + "]");
        }
        sink(last);
    }

    /** Rows of extreme, null and ordinary values, with one that cannot be read. */
    static String rows(long seed) {
        Random random = new Random(seed);
        List<List<String>> values = List.of(
                List.of("0", "1", "2", "3"),
                List.of("", "0", "-128", "127", "5"),
                List.of("", "0", "-2147483648", "2147483647", "7"),
                List.of("", "0", "-9223372036854775808", "9223372036854775807", "3", "12"),
                List.of("", "0", "-9999.99", "9999.99", "1.25"),
                List.of("", "0", "99999999999999999999999999.9999", "-2.5"),
                List.of("", "0", "1e308", "-0.5", "NaN"),
                List.of("", "Ann", " 12 ", "7", "\"a,\"\"b\"", "İß😀"),
                List.of("", "ab", "3", "é😀x"),
                List.of("", "0001-01-01", "9999-12-31", "2024-02-29"));
        StringBuilder text = new StringBuilder("k,t,i,n,d,w,f,s,v,day\n1,1,1,1,1,1,1,a,toolong,\n");
        for (int row = 0; row < 60; row++) {
            text.append(values.stream()
                            .map(choices -> choices.get(random.nextInt(choices.size())))
                            .collect(joining(",")))
                    .append('\n');
        }
        return text.toString();
    }

    String yaml() {
        return """
                params: {dir: ., p: {type: bigint, default: %s}, q: "%s"}
                sources:
                  - {name: in, file: "${dir}/../in.csv", on_error: skip, schema: {fields: {%s}, sensitive: [%s]}}
                transforms:
                %s
                sinks:
                %s
                """.formatted(
                        pick("0", "3", "9223372036854775807"),
                        pick("12", "x"),
                        FIELDS,
                        pick("", "", "s"),
                        String.join("\n", transforms),
                        String.join("\n", sinks));
    }

    private void node() {
        switch (random.nextInt(12)) {
            case 0, 1 -> add("filter: \"" + value(Sort.BOOLEAN, 3) + " || record.k != 1\"");
            case 2 -> add("sort: [" + column() + "]");
            case 3 -> add("dedupe: [k, " + column() + "]");
            case 4 -> {
                add("route: {other: \"" + value(Sort.BOOLEAN, 2) + "\"}");
                sink(last + ".other");
            }
            case 5 -> add("validate: {rule: \"" + value(Sort.BOOLEAN, 2) + "\"}");
            case 6 -> {
                String old = column();
                String name = "c" + ++names;
                columns.put(name, columns.remove(old));
                earlier.values()
                        .forEach(texts ->
                                texts.replaceAll(text -> text.replaceAll("record\\." + old + "\\b", "record." + name)));
                add("rename: {" + old + ": " + name + "}");
            }
            case 7 -> add("cast: {" + column(Sort.INTEGER) + ": " + pick("int", "bigint", "bigint not null") + "}");
            default -> set();
        }
    }

    private void set() {
        Map<String, String> values = new LinkedHashMap<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            Sort sort = Sort.values()[random.nextInt(Sort.values().length)];
            String value = value(sort, 3);
            String name =
                    sort != Sort.BOOLEAN && values.isEmpty() && random.nextInt(4) == 0 ? column(sort) : "c" + ++names;
            values.put(name, name + ": \"" + value + "\"");
            columns.put(name, sort);
        }
        add("set: {" + String.join(", ", values.values()) + "}");
    }

    private void add(String kind) {
        String name = "node" + ++names;
        String onError = pick("skip", "skip", "skip", "reject", "reject", random.nextInt(4) == 0 ? "fail" : "skip");
        transforms.add("  - {name: %s, input: %s, on_error: %s, %s}".formatted(name, last, onError, kind));
        last = name;
        if (onError.equals("reject")) {
            sink(name + ".rejects");
        }
    }

    private void sink(String input) {
        sinks.add("  - {name: sink%d, input: %s, file: \"${dir}/%s.csv\"}".formatted(++names, input, input));
    }

    private String value(Sort sort, int depth) {
        List<String> known = earlier.computeIfAbsent(sort, unused -> new ArrayList<>());
        if (depth == 0 || random.nextInt(6) == 0) {
            return leaf(sort);
        } else if (!known.isEmpty() && random.nextInt(3) == 0) {
            return known.get(random.nextInt(known.size()));
        }
        String value = Pattern.compile("\\$([A-Z]+)")
                .matcher(random.nextInt(7) == 0 ? "($BOOLEAN ? $X : $X)".replace("X", sort.name()) : form(sort))
                .replaceAll(part -> value(Sort.valueOf(part.group(1)), depth - 1));
        known.add(value);
        return value;
    }

    private String form(Sort sort) {
        return switch (sort) {
            case INTEGER ->
                pick(
                        "($INTEGER + $INTEGER)",
                        "($INTEGER * $INTEGER)",
                        "($INTEGER / (record.k + 0))",
                        "($INTEGER % 7)",
                        "size($TEXT)",
                        "int($TEXT + params.q)",
                        "year($DATE)",
                        "length($TEXT)");
            case DECIMAL -> pick("($DECIMAL + $DECIMAL)", "($DECIMAL - $INTEGER)", "($DECIMAL * 2)", "abs($DECIMAL)");
            case DOUBLE -> pick("($DOUBLE * $DOUBLE)", "double($INTEGER)", "($DOUBLE / double($DECIMAL))");
            case TEXT ->
                pick(
                        "($TEXT + $TEXT)",
                        "$TEXT.lowerAscii()",
                        "upper($TEXT)",
                        "$TEXT.trim()",
                        "string($INTEGER)",
                        "left($TEXT, 2)",
                        "$TEXT.replace('a', 'b')");
            case DATE -> pick("dateadd($DATE, $INTEGER)", "$DATE");
            case BOOLEAN ->
                pick(
                        "($INTEGER < $INTEGER)",
                        "($DECIMAL >= $INTEGER)",
                        "($TEXT == $TEXT)",
                        "($DOUBLE > $DOUBLE)",
                        "($DATE <= $DATE)",
                        "($BOOLEAN && $BOOLEAN)",
                        "($BOOLEAN || $BOOLEAN)",
                        "!($BOOLEAN)",
                        "$TEXT.matches('^[aA]')",
                        "($INTEGER in [0, 3, 5, 7])");
        };
    }

    private String leaf(Sort sort) {
        if (sort != Sort.BOOLEAN && random.nextInt(3) > 0) {
            return "record." + column(sort);
        }
        return switch (sort) {
            case INTEGER -> pick("2", "40", "params.p");
            case DECIMAL -> "record." + column(sort);
            case DOUBLE -> pick("double(3)", "double(params.p)");
            case TEXT -> pick("'Ab '", "'5'", "params.q");
            case DATE -> "to_date('2024-03-05', 'yyyy-MM-dd')";
            case BOOLEAN -> pick("true", "false", "(record.k > 1)", "(record." + column() + " == null)");
        };
    }

    private String column(Sort sort) {
        return pick(columns.keySet().stream()
                .filter(name -> columns.get(name) == sort && !name.equals("k"))
                .toArray(String[]::new));
    }

    private String column() {
        return pick(columns.keySet().stream().filter(name -> !name.equals("k")).toArray(String[]::new));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
