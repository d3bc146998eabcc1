package dev.cannery.internal.value;

import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.time.temporal.ValueRange;

/** The field in which a parser leaves the number of one of the {@link ZoneNames}. No date or time has it. */
enum ZoneNameField implements TemporalField {
    INSTANCE;

    @Override
    public TemporalUnit getBaseUnit() {
        return ChronoUnit.FOREVER;
    }

    @Override
    public TemporalUnit getRangeUnit() {
        return ChronoUnit.FOREVER;
    }

    @Override
    public ValueRange range() {
        return ValueRange.of(0, Integer.MAX_VALUE);
    }

    @Override
    public boolean isDateBased() {
        return false;
    }

    @Override
    public boolean isTimeBased() {
        return false;
    }

    @Override
    public boolean isSupportedBy(TemporalAccessor temporal) {
        return false;
    }

    @Override
    public ValueRange rangeRefinedBy(TemporalAccessor temporal) {
        return range();
    }

    @Override
    public long getFrom(TemporalAccessor temporal) {
        throw new UnsupportedTemporalTypeException("only parsed text has a zone's name");
    }

    @Override
    public <R extends Temporal> R adjustInto(R temporal, long value) {
        throw new UnsupportedTemporalTypeException("only parsed text has a zone's name");
    }
}
