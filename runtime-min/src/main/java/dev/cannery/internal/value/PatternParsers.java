package dev.cannery.internal.value;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.Locale;

/**
 * Builds the parser of a pattern field by field, because Java's own reading of some fields is a guess or too strict.
 */
final class PatternParsers {
    private PatternParsers() {}

    /** A parser in which a year of two digits is one of the hundred from {@code firstYear} on. */
    static DateTimeFormatter of(PatternLetters letters, int firstYear) {
        DateTimeFormatterBuilder parser = new DateTimeFormatterBuilder().parseCaseInsensitive();
        appendText(letters.field(0).before(), parser);
        for (int i = 0; i < letters.fields().size(); i++) {
            PatternField field = letters.field(i);
            boolean standsAlone = letters.standsAlone(i);
            if (field.is("yuY") && field.count() == 2) {
                parser.appendValueReduced(year(field, letters), 2, 2, firstYear);
            } else if (field.is("yuY") && !letters.has("G")) {
                // Java's y would take 84 for a year of the first century.
                parser.appendValue(year(field, letters), Math.max(4, field.count()));
            } else if (field.is("MLdHhKkms") && field.count() == 2 && standsAlone) {
                parser.appendPattern(String.valueOf(field.letter())); // With its leading zero or without.
            } else if (field.is("S") && field.before().endsWith(".") && standsAlone) {
                parser.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
            } else if (field.is("zv")) {
                ZoneNames.appendTo(parser);
            } else {
                parser.appendPattern(field.toString());
            }
            appendText(field.after(), parser);
        }
        return parser.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    private static TemporalField year(PatternField field, PatternLetters letters) {
        if (field.is("Y")) {
            return WeekFields.of(Locale.ENGLISH).weekBasedYear();
        }
        return field.is("y") && letters.has("G") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
    }

    /** Appends what stands between two fields. The padding at its end belongs to the second. */
    private static void appendText(String text, DateTimeFormatterBuilder parser) {
        String unpadded = text.replaceFirst("p+$", "");
        parser.appendPattern(unpadded);
        if (unpadded.length() < text.length()) {
            parser.padNext(text.length() - unpadded.length());
        }
    }
}
