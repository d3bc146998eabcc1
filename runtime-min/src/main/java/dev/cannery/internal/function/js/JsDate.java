package dev.cannery.internal.function.js;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** A {@code Date}, in UTC. */
public final class JsDate extends JsObject {
    private static final double FURTHEST = 8.64e15;

    /** Milliseconds since 1970, or NaN. */
    final double time;

    public JsDate(double time) {
        this.time = Math.abs(time) <= FURTHEST ? (double) (long) time : Double.NaN;
    }

    boolean isValid() {
        return !Double.isNaN(time);
    }

    LocalDateTime fields() {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli((long) time), ZoneOffset.UTC);
    }

    String iso() {
        if (!isValid()) {
            throw Errors.range("Invalid time value");
        }
        LocalDateTime at = fields();
        int year = at.getYear();
        return (year < 0 ? "-" + pad(-year, 6) : year > 9999 ? "+" + pad(year, 6) : pad(year, 4))
                + "-" + pad(at.getMonthValue(), 2) + "-" + pad(at.getDayOfMonth(), 2)
                + "T" + clock(at) + "." + pad(at.getNano() / 1_000_000, 3) + "Z";
    }

    @Override
    public String toString() {
        if (!isValid()) {
            return "Invalid Date";
        }
        LocalDateTime at = fields();
        return abbreviate(at.getDayOfWeek()) + " " + abbreviate(at.getMonth()) + " " + pad(at.getDayOfMonth(), 2)
                + (at.getYear() < 0 ? " -" : " ") + pad(Math.abs(at.getYear()), 4) + " " + clock(at)
                + " GMT+0000 (GMT)";
    }

    private static String clock(LocalDateTime at) {
        return pad(at.getHour(), 2) + ":" + pad(at.getMinute(), 2) + ":" + pad(at.getSecond(), 2);
    }

    private static String abbreviate(Enum<?> name) {
        return name.name().charAt(0) + name.name().substring(1, 3).toLowerCase(Locale.ROOT);
    }

    private static String pad(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
