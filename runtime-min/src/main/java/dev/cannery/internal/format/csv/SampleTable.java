package dev.cannery.internal.format.csv;

import dev.cannery.internal.value.TextParser;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A sample's first records as one delimiter splits them: how wide their table is, and which of them names its columns.
 */
final class SampleTable {
    /** A record's cells without their outer spaces, and the lines on which it and the next one start. */
    record Line(List<String> cells, long number, long next) {
        /** The number of cells up to the last that holds anything. */
        int filled() {
            int filled = cells.size();
            while (filled > 0 && cells.get(filled - 1).isEmpty()) {
                filled--;
            }
            return filled;
        }

        Look look(int column) {
            return Look.of(column < cells.size() ? cells.get(column) : "");
        }
    }

    /** What a cell looks like, whatever the file's options. */
    enum Look {
        NOTHING,
        NUMBER,
        TIME,
        WORDS;

        private static final Pattern NUMBERS = Pattern.compile("[-+]?[.,]?\\d[\\d.,]*");
        private static final Pattern TIMES = Pattern.compile("\\d+[-/:][\\d-/:.+ TZ]+");

        static Look of(String cell) {
            if (TextParser.isNullWord(cell)) {
                return NOTHING;
            }
            return NUMBERS.matcher(cell).matches()
                    ? NUMBER
                    : TIMES.matcher(cell).matches() ? TIME : WORDS;
        }
    }

    /** Years name columns often enough to prove nothing. */
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

    private final List<Line> lines;

    /** The number of cells that most records have. */
    final int width;

    /** How many of those cells such records use, which is fewer if they all end in delimiters. */
    private final int used;

    SampleTable(List<Line> lines) {
        this.lines = lines;
        width = commonest(lines.stream().map(line -> line.cells().size()).toList());
        int[] filled = lines.stream()
                .filter(line -> line.cells().size() == width)
                .mapToInt(Line::filled)
                .sorted()
                .toArray();
        // The widest may be a bad row, so it does not count unless it is alone.
        used = filled.length == 0 ? 0 : filled[Math.max(0, filled.length - 2)];
    }

    private static int commonest(List<Integer> numbers) {
        Map<Integer, Integer> votes = new HashMap<>();
        int winner = 0;
        for (int number : numbers) {
            if (votes.merge(number, 1, Integer::sum) > votes.getOrDefault(winner, 0)) {
                winner = number;
            }
        }
        return winner;
    }

    /**
     * How well the delimiter explains the records. One that the file lacks makes one column, so that is the last
     * resort.
     */
    long score() {
        return width > 1 ? 1 + lines.stream().filter(this::fits).count() : width;
    }

    private boolean fits(Line line) {
        return line.filled() <= width && line.cells().size() >= used;
    }

    Line line(int index) {
        return lines.get(index);
    }

    /** The index of the header, or -1. It is the first record that could be one, unless the next is a better one. */
    int header() {
        int header = 0;
        while (header < lines.size() && !mayBeHeader(lines.get(header))) {
            header++;
        }
        if (header == lines.size()) {
            return -1;
        }
        for (int next = header + 1; next < lines.size() && headsValues(next); next++) {
            int gain = words(lines.get(next)) - words(lines.get(header));
            boolean apart = lines.get(next).number() > lines.get(next - 1).next();
            if (mayBeHeader(lines.get(next)) && (gain > 0 || (gain == 0 && apart))) {
                header = next;
            }
        }
        return header;
    }

    /**
     * A title that a spreadsheet has padded to the table's width is mostly empty; an index has no name but is no title.
     */
    private boolean mayBeHeader(Line line) {
        long named = line.cells().stream().filter(cell -> !cell.isEmpty()).count();
        boolean unnamedIndex = line.cells().get(0).isEmpty() && named == used - 1;
        return fits(line) && named > 0 && (2 * named > used || unnamedIndex);
    }

    private static int words(Line line) {
        return (int) line.cells().stream()
                .filter(cell -> Look.of(cell) == Look.WORDS)
                .count();
    }

    /** Whether a record has something else where those below it have numbers or times. */
    private boolean headsValues(int index) {
        for (int column = 0; column < width; column++) {
            Look own = lines.get(index).look(column);
            Look below = lookBelow(index, column);
            if (isValue(below) && own != below && own != Look.NOTHING) {
                return true;
            }
        }
        return false;
    }

    /** Whether a record has numbers or times just where those below it do, and so is a row like them. */
    boolean isRow(int index) {
        Line line = lines.get(index);
        for (int column = 0; column < width; column++) {
            Look below = lookBelow(index, column);
            if (isValue(below)
                    && line.look(column) == below
                    && !YEAR.matcher(line.cells().get(column)).matches()) {
                return !headsValues(index);
            }
        }
        return false;
    }

    private static boolean isValue(Look look) {
        return look == Look.NUMBER || look == Look.TIME;
    }

    /** The look of most of the cells that hold something in a column, below a record. */
    private Look lookBelow(int index, int column) {
        Map<Look, Integer> votes = new EnumMap<>(Look.class);
        for (Line line : lines.subList(index + 1, lines.size())) {
            votes.merge(line.look(column), 1, Integer::sum);
        }
        votes.remove(Look.NOTHING);
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Look.NOTHING);
    }
}
