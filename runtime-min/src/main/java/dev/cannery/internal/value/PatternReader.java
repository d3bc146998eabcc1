package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Type;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import org.jspecify.annotations.Nullable;

/** Reads text by a pattern, so that every field of it goes into the result and none is guessed. Immutable. */
final class PatternReader {
    /** Excel and POSIX agree on the century of two digits, except from 30 to 68. */
    static final int EXCEL_FIRST_YEAR = 1930;

    static final int POSIX_FIRST_YEAR = 1969;

    private static final ChronoField[] FIELDS = ChronoField.values();

    private final PatternLetters letters;
    private final DateTimeFormatter parser;

    /** Where the century is not settled, the parser that must give the same date. */
    private final @Nullable DateTimeFormatter secondOpinion;

    private final boolean hasDateFields;
    private final boolean hasTimeFields;

    PatternReader(PatternLetters letters, @Nullable Integer firstYear) {
        this.letters = letters;
        parser = PatternParsers.of(letters, firstYear == null ? EXCEL_FIRST_YEAR : firstYear);
        secondOpinion = firstYear == null ? PatternParsers.of(letters, POSIX_FIRST_YEAR) : null;
        hasDateFields = letters.has("GuyYgDMLdQqwWEecF");
        hasTimeFields = letters.has("aBHhKkmsSnNA");
    }

    Type type() {
        return letters.type();
    }

    /** Whether the text has the pattern's form. It is far quicker to ask than to have {@link #read} throw. */
    boolean hasForm(String text) {
        ParsePosition position = new ParsePosition(0);
        return parser.parseUnresolved(text, position) != null && position.getIndex() == text.length();
    }

    /**
     * Throws a {@link DateTimeException} if the text does not fit, and a {@link BadRowException} if it is ambiguous.
     */
    Moment read(String text, @Nullable ZoneId home) {
        TemporalAccessor parsed = parser.parse(text);
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if ((date == null && hasDateFields) || (time == null && hasTimeFields)) {
            requireNoLooseField(parsed, date, time);
        }
        if (date != null && isCenturyOpen(date, text)) {
            throw new BadRowException(
                    "the year could be in the 1900s or the 2000s; a source's first_year, such as 1950, settles it",
                    text);
        }
        ZoneId zone = parsed.query(TemporalQueries.offset());
        if (zone == null && parsed.isSupported(ZoneNameField.INSTANCE)) {
            LocalDate day = date == null ? LocalDate.EPOCH : date;
            try {
                zone = ZoneNames.offset(parsed, LocalDateTime.of(day, time == null ? LocalTime.MIDNIGHT : time), home);
            } catch (BadRowException e) {
                throw new BadRowException(e.reason(), text);
            }
        } else if (zone == null) {
            zone = letters.saysUtc() ? ZoneOffset.UTC : parsed.query(TemporalQueries.zoneId());
        }
        if (zone == null && letters.requiresZone()) {
            throw new DateTimeException("the zone is missing");
        }
        return new Moment(date, time, zone);
    }

    /** Fields that make up no whole date or time, such as seconds without minutes, would be lost. */
    private static void requireNoLooseField(
            TemporalAccessor parsed, @Nullable LocalDate date, @Nullable LocalTime time) {
        for (ChronoField field : FIELDS) {
            boolean loose = field.isDateBased() ? date == null : field.isTimeBased() && time == null;
            if (loose && parsed.isSupported(field)) {
                throw new DateTimeException(field + " would be lost");
            }
        }
    }

    private boolean isCenturyOpen(LocalDate date, String text) {
        return secondOpinion != null
                && date.getYear() >= EXCEL_FIRST_YEAR - 1 // The year of a week may begin in the one before.
                && date.getYear() <= POSIX_FIRST_YEAR
                && !date.equals(secondOpinion.parse(text, TemporalQueries.localDate()));
    }
}
