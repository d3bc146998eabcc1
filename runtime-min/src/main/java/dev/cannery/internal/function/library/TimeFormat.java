package dev.cannery.internal.function.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.value.PatternLetters;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** Writes by a {@link DateTimeFormatter} pattern, in English. */
public final class TimeFormat {
    private final String source;
    private final PatternLetters letters;
    private final DateTimeFormatter writer;

    TimeFormat(String source) {
        this.source = source;
        letters = new PatternLetters(source);
        writer = DateTimeFormatter.ofPattern(source, Locale.ENGLISH);
    }

    /** Whether it writes the minute and not its hour, which of a date can only be meant as the month. */
    public boolean hasLoneMinute() {
        return letters.has("m") && !letters.has("HhKk");
    }

    /** The value as text; it is a bad row if the value lacks a part of the pattern. */
    public String format(TemporalAccessor value) {
        if (letters.saysUtc()
                && value instanceof ZonedDateTime zoned
                && zoned.getOffset().getTotalSeconds() != 0) {
            throw new BadRowException(
                    "the pattern's text says UTC, but the zone is another; its offset is XXX", source);
        }
        try {
            return writer.format(value);
        } catch (DateTimeException e) {
            throw new BadRowException("the pattern asks for more than the value has", source);
        }
    }
}
