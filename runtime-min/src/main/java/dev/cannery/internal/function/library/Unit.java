package dev.cannery.internal.function.library;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.BadRowException;
import java.util.Locale;
import java.util.stream.Stream;

/** What dates and times are counted in. */
public enum Unit {
    YEAR(12, 0),
    QUARTER(3, 0),
    MONTH(1, 0),
    WEEK(0, 604_800_000_000_000L),
    DAY(0, 86_400_000_000_000L),
    /** Twenty-four hours, where {@link #DAY} counts midnights. */
    DAYTIME(0, 86_400_000_000_000L),
    HOUR(0, 3_600_000_000_000L),
    MINUTE(0, 60_000_000_000L),
    SECOND(0, 1_000_000_000),
    MILLISECOND(0, 1_000_000),
    MICROSECOND(0, 1_000),
    NANOSECOND(0, 1);

    /** Its length is in one of these, and the other is 0. */
    final int months;

    final long nanos;

    Unit(int months, long nanos) {
        this.months = months;
        this.nanos = nanos;
    }

    /** Whether it is less than a day. */
    public boolean isOfClock() {
        return months == 0 && nanos < DAY.nanos;
    }

    /** The constant of this name, in any case and also in the plural. */
    static <E extends Enum<E>> E named(String name, E[] constants) {
        String upper = name.toUpperCase(Locale.ROOT);
        for (E constant : constants) {
            if (upper.equals(constant.name()) || upper.equals(constant.name() + "S")) {
                return constant;
            }
        }
        throw new BadRowException(
                "expected one of " + Stream.of(constants).map(Enum::name).collect(joining(", ")), name);
    }
}
