package dev.cannery.internal.library;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.text.TimePattern;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** A {@link DateTimeFormatter} pattern, in English. It reads as a file's declared format does. */
public final class TimeFormat {
    private final String source;
    private final String letters;
    private final DateTimeFormatter writer;
    private final TimePattern reader;
    private final Type type;

    TimeFormat(String source) {
        this.source = source;
        letters = source.replaceAll("'[^']*'", "");
        if ((has("Y") && !has("w")) || (has("D") && has("M"))) {
            throw new BadRowException(
                    "expected yyyy for the year and dd for the day; Y is a week's year, and D the day of the year",
                    source);
        }
        try {
            writer = DateTimeFormatter.ofPattern(source, Locale.ENGLISH);
            reader = new TimePattern(source);
        } catch (IllegalArgumentException e) {
            throw new BadRowException("expected a pattern such as yyyy-MM-dd HH:mm:ss", source);
        }
        boolean clock = has("HhKkmsSnNA");
        type = !has("yuYMLdD") ? Type.TIME : has("VvzOXxZ") ? Type.TIMESTAMP_TZ : clock ? Type.TIMESTAMP : Type.DATE;
    }

    private boolean has(String any) {
        return any.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }

    /** The type of what it describes. */
    public Type type() {
        return type;
    }

    /** The value as text; it is a bad row if the value lacks a part of the pattern. */
    public String format(TemporalAccessor value) {
        try {
            return writer.format(value);
        } catch (DateTimeException e) {
            throw new BadRowException("the pattern asks for more than the value has", source);
        }
    }

    void parse(String text, Cell into) {
        reader.parse(text, into);
    }
}
