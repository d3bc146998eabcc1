package dev.cannery.internal.csv;

import dev.cannery.api.data.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the cells of one file's records map to the declared columns. */
final class Header {
    private static final int MISSING = -1;

    final Dialect dialect;

    /** The number of cells in a record. */
    final int width;

    /** The position in a record of each declared column. */
    final int[] positions;

    private final Schema schema;
    private final List<String> names;
    private final boolean[] declared;
    private int matched;

    /** Columns that go by position. */
    Header(Dialect dialect, Schema schema) {
        this(dialect, schema, schema.names());
    }

    /** Matches names exactly, and what is left ignoring case and outer spaces. */
    Header(Dialect dialect, Schema schema, List<String> names) {
        this.dialect = dialect;
        this.schema = schema;
        this.names = names;
        width = names.size();
        declared = new boolean[width];
        positions = new int[schema.size()];
        Arrays.fill(positions, MISSING);
        match(true);
        if (!isComplete()) {
            match(false);
        }
    }

    private void match(boolean exactly) {
        Map<String, Integer> free = new HashMap<>();
        for (int position = 0; position < width; position++) {
            if (!declared[position]) {
                free.putIfAbsent(key(names.get(position), exactly), position);
            }
        }
        for (int column = 0; column < positions.length; column++) {
            Integer position = positions[column] == MISSING
                    ? free.remove(key(schema.column(column).name(), exactly))
                    : null;
            if (position != null) {
                positions[column] = position;
                declared[position] = true;
                matched++;
            }
        }
    }

    private static String key(String name, boolean exactly) {
        return exactly ? name : name.replace('\u00A0', ' ').strip().toLowerCase(Locale.ROOT);
    }

    int matched() {
        return matched;
    }

    boolean isComplete() {
        return matched == positions.length;
    }

    List<String> names() {
        return names;
    }

    List<String> missing() {
        List<String> missing = new ArrayList<>();
        for (int column = 0; column < positions.length; column++) {
            if (positions[column] == MISSING) {
                missing.add(schema.column(column).name());
            }
        }
        return missing;
    }

    List<String> undeclared() {
        List<String> undeclared = new ArrayList<>();
        for (int position = 0; position < width; position++) {
            if (!declared[position]) {
                undeclared.add(
                        names.get(position).isBlank()
                                ? "column " + (position + 1) + " (no name)"
                                : names.get(position));
            }
        }
        return undeclared;
    }

    /** A declared column that a second name fits just as well as the one it took, or null. */
    @Nullable
    String repeated() {
        for (int position = 0; position < width; position++) {
            for (int column = 0; !declared[position] && column < positions.length; column++) {
                String name = schema.column(column).name();
                boolean exactly = name.equals(names.get(positions[column]));
                if (key(name, exactly).equals(key(names.get(position), exactly))) {
                    return name;
                }
            }
        }
        return null;
    }
}
