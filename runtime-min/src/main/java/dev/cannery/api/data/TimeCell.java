package dev.cannery.api.data;

import java.time.Duration;
import java.time.LocalTime;

/** Holds a {@code time} of day. */
public final class TimeCell extends Cell {
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;

    private long nanoOfDay;

    TimeCell(Type type) {
        super(type);
    }

    public long nanoOfDay() {
        return nanoOfDay;
    }

    public void setNanoOfDay(long nanos) {
        if (nanos < 0 || nanos >= NANOS_PER_DAY) {
            throw new BadRowException("expected a time within one day", Duration.ofNanos(nanos));
        }
        nanoOfDay = nanos;
        present = true;
    }

    public LocalTime get() {
        return LocalTime.ofNanoOfDay(nanoOfDay);
    }

    public void set(LocalTime time) {
        setNanoOfDay(time.toNanoOfDay());
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        set(expect(LocalTime.class, value));
    }

    @Override
    void copy(Cell other) {
        nanoOfDay = ((TimeCell) other).nanoOfDay;
    }
}
