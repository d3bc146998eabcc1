package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;

/** CEL's durations, which reach 10,000 years either way. */
public final class Durations {
    private static final long MOST_SECONDS = 315_576_000_000L;
    private static final int NANO_DIGITS = 9;

    private Durations() {}

    /** Reads numbers with units, such as {@code 1h30m} or {@code -1.5s}. */
    @Once
    @BuiltIn("duration")
    public static Duration duration(String text) {
        int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        if (text.substring(at).equals("0")) {
            return Duration.ZERO;
        }
        BigDecimal nanos = BigDecimal.ZERO;
        do {
            int start = at;
            while (at < text.length() && isNumeric(text.charAt(at))) {
                at++;
            }
            int unit = at;
            while (at < text.length() && !isNumeric(text.charAt(at))) {
                at++;
            }
            long factor = nanosIn(text.substring(unit, at));
            if (factor == 0 || unit == start) {
                throw new BadRowException("expected a duration in h, m, s, ms, us or ns, such as 1h30m", text);
            }
            nanos = nanos.add(Decimals.parse(text.substring(start, unit)).multiply(BigDecimal.valueOf(factor)));
        } while (at < text.length());
        BigInteger[] parts = nanos.toBigInteger().divideAndRemainder(BigInteger.TEN.pow(NANO_DIGITS));
        if (parts[0].compareTo(BigInteger.valueOf(MOST_SECONDS)) > 0) {
            throw new BadRowException("duration out of range", text);
        }
        Duration duration = Duration.ofSeconds(parts[0].longValue(), parts[1].longValue());
        return text.startsWith("-") ? duration.negated() : duration;
    }

    public static Duration duration(Object value) {
        return value instanceof String text ? duration(text) : Values.expect(Duration.class, value);
    }

    private static boolean isNumeric(char character) {
        return character == '.' || (character >= '0' && character <= '9');
    }

    private static long nanosIn(String unit) {
        return switch (unit) {
            case "h" -> 3_600_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "s" -> 1_000_000_000L;
            case "ms" -> 1_000_000L;
            case "us", "µs" -> 1_000L;
            case "ns" -> 1L;
            default -> 0L;
        };
    }

    static String text(Duration duration) {
        BigDecimal seconds =
                BigDecimal.valueOf(duration.getSeconds()).add(BigDecimal.valueOf(duration.getNano(), NANO_DIGITS));
        return seconds.stripTrailingZeros().toPlainString() + "s";
    }

    public static Duration add(Duration left, Duration right) {
        Duration sum = left.plus(right);
        if (sum.abs().toSeconds() > MOST_SECONDS) {
            throw new BadRowException("duration out of range", text(sum));
        }
        return sum;
    }

    public static Duration subtract(Duration left, Duration right) {
        return add(left, right.negated());
    }

    /** The time between two timestamps, which CEL holds to what 64 bits count in nanoseconds: 292 years. */
    public static Duration subtract(Instant end, Instant start) {
        Duration between =
                Duration.ofSeconds(end.getEpochSecond() - start.getEpochSecond(), end.getNano() - start.getNano());
        if (between.abs().toSeconds() > Long.MAX_VALUE / 1_000_000_000L) {
            throw new BadRowException("timestamps more than 292 years apart cannot be subtracted", text(between));
        }
        return between;
    }

    @Total
    @BuiltIn(".getHours")
    public static long getHours(Duration duration) {
        return getSeconds(duration) / 3600;
    }

    @Total
    @BuiltIn(".getMinutes")
    public static long getMinutes(Duration duration) {
        return getSeconds(duration) / 60;
    }

    @Total
    @BuiltIn(".getSeconds")
    public static long getSeconds(Duration duration) {
        return duration.getSeconds() + (duration.isNegative() && duration.getNano() > 0 ? 1 : 0);
    }

    /** The milliseconds beyond the whole seconds. */
    @Total
    @BuiltIn(".getMilliseconds")
    public static long getMilliseconds(Duration duration) {
        return duration.minusSeconds(getSeconds(duration)).toNanos() / 1_000_000;
    }

    public static long getHours(Object value) {
        return value instanceof Duration duration
                ? getHours(duration)
                : Timestamps.timeOfDay(value).getHour();
    }

    public static long getMinutes(Object value) {
        return value instanceof Duration duration
                ? getMinutes(duration)
                : Timestamps.timeOfDay(value).getMinute();
    }

    public static long getSeconds(Object value) {
        return value instanceof Duration duration
                ? getSeconds(duration)
                : Timestamps.timeOfDay(value).getSecond();
    }

    public static long getMilliseconds(Object value) {
        return value instanceof Duration duration
                ? getMilliseconds(duration)
                : Timestamps.timeOfDay(value).toNanoOfDay() / 1_000_000 % 1_000;
    }
}
