package dev.cannery.jdbc.internal.dialect;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.codec.Codecs;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.jdbc.api.DatabaseColumn;
import dev.cannery.jdbc.api.Fit;
import dev.cannery.jdbc.api.Fits;
import dev.cannery.jdbc.api.SqlType;
import java.util.List;
import java.util.Optional;

/** Refuses the values that MySQL would change even in strict mode. */
final class MySqlFits {
    private MySqlFits() {}

    static Optional<Fit> of(Type from, DatabaseColumn column, Codecs codecs) {
        SqlType declared = column.declared();
        return Fits.between(from, column.type(), Math.max(declared.size(), 0), codecs)
                .map(fit -> guard(fit, column, codecs));
    }

    private static Fit guard(Fit fit, DatabaseColumn column, Codecs codecs) {
        SqlType declared = column.declared();
        String expected = "expected a value that " + declared + " keeps as it is";
        return switch (declared.name()) {
            case "float", "double" -> fit.requiring(cell -> isKept(cell, declared, codecs), expected, codecs);
            case "year" -> fit.requiring(cell -> ((IntegerCell) cell).get() > 1900, expected, codecs);
            case "enum" -> fit.requiring(cell -> declared.labels().contains(((TextCell) cell).get()), expected, codecs);
            case "set" -> fit.requiring(cell -> isSet(((TextCell) cell).get(), declared.labels()), expected, codecs);
            case "binary" -> fit.requiring(cell -> length(cell) == declared.size(), expected, codecs);
            case "bit" ->
                declared.size() == 1
                        ? fit
                        : fit.requiring(cell -> length(cell) == (declared.size() + 7) / 8, expected, codecs);
            // Spaces beyond the end would be cut off.
            case "tinytext" -> fit.requiring(cell -> length(cell) < 1 << 8, expected, codecs);
            case "text" -> fit.requiring(cell -> length(cell) < 1 << 16, expected, codecs);
            case "mediumtext" -> fit.requiring(cell -> length(cell) < 1 << 24, expected, codecs);
            default -> fit;
        };
    }

    private static int length(Cell cell) {
        return ((SliceCell) cell).length();
    }

    /** There is no NaN and no infinity, and {@code double(m,d)} rounds to d digits. */
    private static boolean isKept(Cell cell, SqlType declared, Codecs codecs) {
        return Double.isFinite(((DoubleCell) cell).get())
                && (!declared.isSized()
                        || Fits.exact(cell, codecs).stripTrailingZeros().scale() <= declared.scale());
    }

    /** A set is stored with its members in their declared order, each once. */
    private static boolean isSet(String text, List<String> labels) {
        List<String> members = List.of(text.split(",", -1));
        return labels.stream().filter(members::contains).collect(joining(",")).equals(text);
    }
}
