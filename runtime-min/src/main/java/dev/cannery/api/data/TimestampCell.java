package dev.cannery.api.data;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Holds a {@code timestamp_tz}, or a {@code timestamp} counted as if it were in UTC, of the years 1 to 9999. */
public final class TimestampCell extends Cell {
    private static final long FIRST_SECOND = DateCell.FIRST_DAY * 86_400L;
    private static final long LAST_SECOND = (DateCell.LAST_DAY + 1) * 86_400L - 1;

    private long epochSecond;
    private int nano;

    TimestampCell(Type type) {
        super(type);
    }

    public long epochSecond() {
        return epochSecond;
    }

    /** The nanoseconds within {@link #epochSecond()}. */
    public int nano() {
        return nano;
    }

    public void set(long seconds, int nanoOfSecond) {
        if (seconds < FIRST_SECOND || seconds > LAST_SECOND || nanoOfSecond < 0 || nanoOfSecond > 999_999_999) {
            throw new BadRowException("expected a timestamp of the years 1 to 9999", seconds + " seconds from 1970");
        }
        epochSecond = seconds;
        nano = nanoOfSecond;
        present = true;
    }

    public Instant instant() {
        return Instant.ofEpochSecond(epochSecond, nano);
    }

    /** The date and time in UTC. */
    public LocalDateTime dateTime() {
        return LocalDateTime.ofEpochSecond(epochSecond, nano, ZoneOffset.UTC);
    }

    public void set(Instant instant) {
        set(instant.getEpochSecond(), instant.getNano());
    }

    public void set(LocalDateTime dateTime) {
        set(dateTime.toEpochSecond(ZoneOffset.UTC), dateTime.getNano());
    }

    @Override
    Object box() {
        return type.kind() == Kind.TIMESTAMP ? dateTime() : instant();
    }

    @Override
    void unbox(Object value) {
        if (value instanceof Instant instant) {
            set(instant);
        } else {
            set(expect(LocalDateTime.class, value));
        }
    }

    @Override
    void copy(Cell other) {
        epochSecond = ((TimestampCell) other).epochSecond;
        nano = ((TimestampCell) other).nano;
    }
}
