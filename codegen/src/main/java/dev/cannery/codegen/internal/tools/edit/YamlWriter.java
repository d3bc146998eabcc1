package dev.cannery.codegen.internal.tools.edit;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.read.yaml.Quotes;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes maps, lists, text, numbers, booleans and null as a person would: short things on one line, scripts as blocks,
 * quotes only where needed.
 */
public final class YamlWriter {
    private static final int WIDTH = 100;
    private static final int MOST_KEYS_IN_A_LINE = 3;

    private YamlWriter() {}

    /** A whole file. */
    public static String document(Map<?, ?> document) {
        return (document.isEmpty() ? "{}" : entries(document, 0)) + "\n";
    }

    /** A value on one line, fit to stand anywhere. */
    public static String flow(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(YamlWriter::flow).collect(joining(", ", "[", "]"));
        }
        return value instanceof String text ? Quotes.inFlow(text) : String.valueOf(value);
    }

    /** What follows the colon of a key that starts at this column and ends, with its colon, at another. */
    static String afterKey(@Nullable Object value, int column, int keyEnd) {
        String flow = flow(value);
        boolean fits = column > 0 && keyEnd + flow.length() < WIDTH;
        String below = newLine(column + 2);
        if (value instanceof Map<?, ?> map && !map.isEmpty() && !(fits && isSlight(map))) {
            return below + entries(map, column + 2);
        } else if (value instanceof List<?> list && !list.isEmpty() && !(fits && !holdsCollections(list))) {
            return list.stream()
                    .map(item -> below + "-" + afterDash(item, column + 2, column > 0))
                    .collect(joining());
        }
        return value instanceof String text ? text(text, column) : " " + flow;
    }

    /** What follows a dash at this column. A mapping that is compact, as a row of data is, stays on one line. */
    static String afterDash(@Nullable Object value, int column, boolean compact) {
        if (value instanceof Map<?, ?> map && !map.isEmpty() && !compact) {
            return " " + entries(map, column + 2);
        }
        return value instanceof String text ? text(text, column) : " " + flow(value);
    }

    static String newLine(int column) {
        return "\n" + " ".repeat(column);
    }

    private static boolean isSlight(Map<?, ?> map) {
        String flow = flow(map);
        return map.size() <= MOST_KEYS_IN_A_LINE && !flow.contains("\"") && !flow.contains("'");
    }

    private static boolean holdsCollections(List<?> list) {
        return list.stream().anyMatch(item -> item instanceof Map || item instanceof List);
    }

    private static String entries(Map<?, ?> map, int column) {
        StringJoiner lines = new StringJoiner(newLine(column));
        map.forEach((key, value) -> {
            String head = flow(key) + ":";
            lines.add(head + afterKey(value, column, column + head.length()));
        });
        return lines.toString();
    }

    private static String text(String text, int column) {
        String body = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
        boolean script = text.contains("\n")
                && !body.isEmpty()
                && body.equals(body.strip())
                && Quotes.isPrintable(body.replace("\n", "").replace("\t", ""));
        if (!script) {
            return " " + Quotes.inBlock(text);
        }
        return body.lines()
                .map(line -> line.isEmpty() ? "\n" : newLine(column + 2) + line)
                .collect(joining("", text.endsWith("\n") ? " |" : " |-", ""));
    }
}
