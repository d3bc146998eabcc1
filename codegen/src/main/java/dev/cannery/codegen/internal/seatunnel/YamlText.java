package dev.cannery.codegen.internal.seatunnel;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.yaml.YamlParser;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes lists, maps and scalars as a person would: short things on one line, scripts as blocks, quotes only where needed. */
final class YamlText {
    private static final int WIDTH = 100;
    private static final Pattern PLAIN_IN_FLOW =
            Pattern.compile("(?!(?i:null|true|false)$)[\\p{L}\\w/][\\p{L}\\w./*-]*( [\\p{L}\\w]+)*");
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:null|true|false)$)(?!.*(: | #|[ :]$))[\\p{L}\\w/$][\\p{L}\\p{Print}]*");

    private final StringBuilder text = new StringBuilder();

    private YamlText() {}

    static String of(Map<String, Object> document) {
        YamlText yaml = new YamlText();
        yaml.block(document, "", "", 0);
        return yaml.text.toString();
    }

    private void block(Map<?, ?> map, String firstIndent, String indent, int depth) {
        String lead = firstIndent;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String head = lead + flow(entry.getKey()) + ":";
            text.append(head);
            value(entry.getValue(), head.length(), indent + "  ", depth);
            lead = indent;
        }
    }

    private void value(@Nullable Object value, int column, String indent, int depth) {
        String flow = flow(value);
        boolean fits = depth > 0 && column + flow.length() < WIDTH;
        if (value instanceof Map<?, ?> map && !map.isEmpty() && !(fits && map.size() < 4 && !flow.contains("\""))) {
            text.append('\n');
            block(map, indent, indent, depth + 1);
        } else if (value instanceof List<?> list && !list.isEmpty() && !fits) {
            text.append('\n');
            for (Object item : list) {
                if (depth == 0 && item instanceof Map<?, ?> node) {
                    block(node, indent + "- ", indent + "  ", 1);
                } else {
                    text.append(indent).append("- ").append(flow(item)).append('\n');
                }
            }
        } else if (value instanceof String script
                && script.matches("\\S[\\P{Cntrl}\\n]*\\n[\\P{Cntrl}\\n]*+(?<=\\S)")) {
            text.append(" |-\n").append(script.indent(indent.length()));
        } else {
            text.append(' ')
                    .append(
                            value instanceof String plain
                                            && PLAIN.matcher(plain).matches()
                                    ? plain
                                    : flow)
                    .append('\n');
        }
    }

    private static String flow(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        } else if (value instanceof List<?> list) {
            return list.stream().map(YamlText::flow).collect(joining(", ", "[", "]"));
        } else if (value instanceof String string
                && !PLAIN_IN_FLOW.matcher(string).matches()) {
            return string.chars().anyMatch(Character::isISOControl) ? quoted(string) : YamlParser.quoted(string);
        }
        return String.valueOf(value);
    }

    /** A string in double quotes, which JSON, YAML and CEL all read alike. */
    static String quoted(String string) {
        return com.fasterxml.jackson.databind.node.TextNode.valueOf(string).toString();
    }
}
