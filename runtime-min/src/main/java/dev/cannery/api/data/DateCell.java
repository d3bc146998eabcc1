package dev.cannery.api.data;

import java.time.LocalDate;

/** Holds a {@code date} of the years 1 to 9999. */
public final class DateCell extends Cell {
    static final int FIRST_DAY = -719_162;
    static final int LAST_DAY = 2_932_896;

    private int epochDay;

    DateCell(Type type) {
        super(type);
    }

    /** Days since 1970-01-01. */
    public int epochDay() {
        return epochDay;
    }

    public void setEpochDay(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw new BadRowException("expected a date of the years 1 to 9999", day + " days from 1970");
        }
        epochDay = (int) day;
        present = true;
    }

    public LocalDate get() {
        return LocalDate.ofEpochDay(epochDay);
    }

    public void set(LocalDate date) {
        setEpochDay(date.toEpochDay());
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        set(expect(LocalDate.class, value));
    }

    @Override
    void copy(Cell other) {
        epochDay = ((DateCell) other).epochDay;
    }
}
