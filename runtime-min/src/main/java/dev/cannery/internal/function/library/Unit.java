package dev.cannery.internal.function.library;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.data.BadRowException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import java.util.stream.Stream;

/** What dates and times are counted in. */
public enum Unit {
    YEAR(ChronoUnit.YEARS),
    QUARTER(IsoFields.QUARTER_YEARS),
    MONTH(ChronoUnit.MONTHS),
    WEEK(ChronoUnit.WEEKS),
    DAY(ChronoUnit.DAYS),
    /** Twenty-four hours, where {@link #DAY} counts midnights. */
    DAYTIME(ChronoUnit.DAYS),
    HOUR(ChronoUnit.HOURS),
    MINUTE(ChronoUnit.MINUTES),
    SECOND(ChronoUnit.SECONDS),
    MILLISECOND(ChronoUnit.MILLIS),
    MICROSECOND(ChronoUnit.MICROS),
    NANOSECOND(ChronoUnit.NANOS);

    @SuppressWarnings("ImmutableEnumChecker") // The JDK's units are enums.
    final TemporalUnit length;

    Unit(TemporalUnit length) {
        this.length = length;
    }

    /** Whether it is less than a day. */
    public boolean isOfClock() {
        return length.isTimeBased();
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
