package dev.cannery.codegen.internal.tools.display;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Lines of cells in aligned columns. */
final class Grid {
    private static final Pattern WIDE =
            Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\u3000-\\u30ff\\uff01-\\uff60\\x{1f300}-\\x{1faff}]");
    private static final Pattern WITHOUT_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");

    private final List<List<String>> lines = new ArrayList<>();
    private final Set<Integer> right = new HashSet<>();

    void add(List<String> cells) {
        lines.add(cells.stream().map(Printable::of).toList());
    }

    void alignRight(int column) {
        right.add(column);
    }

    String text(String indent) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> line : lines) {
            for (int i = 0; i < line.size(); i++) {
                widths.merge(i, width(line.get(i)), Math::max);
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ", indent, "");
            for (int i = 0; i < line.size(); i++) {
                String padding = " ".repeat(widths.getOrDefault(i, 0) - width(line.get(i)));
                cells.add(right.contains(i) ? padding + line.get(i) : line.get(i) + padding);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    /** About how many of a terminal's cells the text fills. */
    private static int width(String text) {
        return (int) (text.codePoints().count()
                + WIDE.matcher(text).results().count()
                - WITHOUT_WIDTH.matcher(text).results().count());
    }
}
