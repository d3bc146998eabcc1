package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes by a {@link DateTimeFormatter} pattern, in English: by its steps if it can, and else by java.time. For any thread. */
public final class TimeFormat implements Precompiled {
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private record General(PatternLetters letters, DateTimeFormatter writer) {}

    private final String source;
    private final String table;
    private final StepWriter steps;
    /** Made when it is first needed, since java.time's formatters take long to load. */
    private volatile @Nullable General general;

    public TimeFormat(String source, String table) {
        this.source = source;
        this.table = table;
        steps = new StepWriter(table);
    }

    /** Throws a {@link BadRowException} if the pattern has a mistake. */
    public static TimeFormat of(String source) {
        return new TimeFormat(source, TimeSteps.forWriting(new PatternLetters(source)));
    }

    @Override
    public String table() {
        return table;
    }

    /** Whether it writes the minute and not its hour, which of a date can only be meant as the month. */
    public boolean hasLoneMinute() {
        return general().letters().has("m") && !general().letters().has("HhKk");
    }

    /** Writes an instant as a zone's clocks show it. */
    public void write(long epochSecond, int nano, Zone zone, TextCell result) {
        int offset = zone.offset(epochSecond);
        long local = epochSecond + offset;
        if (!steps.write(Days.ofSecond(local), Math.floorMod(local, Days.SECONDS), nano, offset, result)) {
            result.set(format(Instant.ofEpochSecond(epochSecond, nano).atZone(zone.id())));
        }
    }

    public void write(TimeCell time, TextCell result) {
        long nanos = time.nanoOfDay();
        if (!steps.write(
                StepWriter.NO_DAY, (int) (nanos / NANOS_PER_SECOND), (int) (nanos % NANOS_PER_SECOND), 0, result)) {
            result.set(format(time.get()));
        }
    }

    /** The value as text; it is a bad row if the value lacks a part of the pattern. */
    public String format(TemporalAccessor value) {
        if (general().letters().saysUtc()
                && value instanceof ZonedDateTime zoned
                && zoned.getOffset().getTotalSeconds() != 0) {
            throw new BadRowException(
                    "the pattern's text says UTC, but the zone is another; its offset is XXX", source);
        }
        try {
            return general().writer().format(value);
        } catch (DateTimeException e) {
            throw new BadRowException("the pattern asks for more than the value has", source);
        }
    }

    private General general() {
        General known = general;
        if (known == null) {
            known = new General(new PatternLetters(source), DateTimeFormatter.ofPattern(source, Locale.ENGLISH));
            general = known;
        }
        return known;
    }
}
