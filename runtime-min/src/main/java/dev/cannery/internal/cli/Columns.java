package dev.cannery.internal.cli;

import java.util.ArrayList;
import java.util.List;

/** Lines of text in aligned columns. */
final class Columns {
    private final String alignments;
    private final List<String[]> lines = new ArrayList<>();

    /** Takes one letter for each column: {@code l} for left, {@code r} for right. */
    Columns(String alignments) {
        this.alignments = alignments;
    }

    void add(String... cells) {
        lines.add(cells);
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    @Override
    public String toString() {
        int[] widths = new int[alignments.length()];
        for (String[] line : lines) {
            for (int i = 0; i < line.length; i++) {
                widths[i] = Math.max(widths[i], line[i].length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (String[] line : lines) {
            StringBuilder row = new StringBuilder();
            for (int i = 0; i < line.length; i++) {
                String padding = " ".repeat(widths[i] - line[i].length());
                row.append("  ").append(alignments.charAt(i) == 'l' ? line[i] + padding : padding + line[i]);
            }
            text.append(row.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
