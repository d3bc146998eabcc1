package dev.cannery.internal.value;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a number in any spelling: with a sign, grouped thousands, either decimal mark or an exponent. */
public final class NumberSpellings {
    /** The most characters that a number may have. */
    public static final int MAX_LENGTH = 1000;

    private static final int MAX_INTEGER_DIGITS = 20;

    /** These may group thousands whichever the decimal mark is. */
    private static final String GROUPING_SPACES = " \u00A0\u202F";

    private NumberSpellings() {}

    /** Refuses a number that is too long to be read in reasonable time. */
    public static void checkLength(int length) {
        if (length > MAX_LENGTH) {
            throw new BadRowException("a number may have at most 1,000 characters, but this one has " + length);
        }
    }

    static void parse(String text, DecimalMark mark, Cell into) {
        checkLength(text.length());
        if (into instanceof DoubleCell cell && parseWord(text, cell)) {
            return;
        }
        String plain = choose(text, mark, into.type());
        if (into instanceof DoubleCell cell) {
            setDouble(plain, text, cell);
            return;
        }
        try {
            BigDecimal value = new BigDecimal(plain).stripTrailingZeros();
            if (into instanceof DecimalCell cell) {
                cell.set(value);
            } else if (value.scale() > 0) {
                throw new BadRowException("expected " + into.type().nullable() + ", which has no fraction");
            } else if ((long) value.precision() - value.scale() > MAX_INTEGER_DIGITS) {
                throw outOfRange(text, into);
            } else {
                into.setValue(value.toBigInteger());
            }
        } catch (BadRowException e) {
            throw new BadRowException(e.reason(), text);
        } catch (NumberFormatException | ArithmeticException exponentOverflow) {
            throw outOfRange(text, into);
        }
    }

    private static boolean parseWord(String text, DoubleCell into) {
        switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> into.set(Double.NaN);
            case "infinity", "+infinity", "inf", "+inf" -> into.set(Double.POSITIVE_INFINITY);
            case "-infinity", "-inf" -> into.set(Double.NEGATIVE_INFINITY);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void setDouble(String plain, String text, DoubleCell into) {
        double value = into.type().kind() == Kind.FLOAT ? Float.parseFloat(plain) : Double.parseDouble(plain);
        if (Double.isInfinite(value) || (value == 0 && !isZero(plain))) {
            throw outOfRange(text, into);
        }
        into.set(value);
    }

    private static boolean isZero(String plain) {
        for (int i = 0; i < plain.length() && plain.charAt(i) != 'e'; i++) {
            if (plain.charAt(i) >= '1' && plain.charAt(i) <= '9') {
                return false;
            }
        }
        return true;
    }

    private static BadRowException outOfRange(String text, Cell into) {
        return new BadRowException("expected " + into.type().nullable() + ", but the number is out of its range", text);
    }

    /** Reads the text under both conventions, and takes the reading that the mark allows. */
    private static String choose(String text, DecimalMark mark, Type type) {
        String byPoint = normalize(text, '.', ',');
        String byComma = normalize(text, ',', '.');
        if (byPoint == null && byComma == null) {
            throw new BadRowException("expected " + type.nullable(), text);
        }
        boolean twoReadings = byPoint != null && byComma != null && !byPoint.equals(byComma);
        boolean hasComma = text.indexOf(',') >= 0;
        boolean integer = type.kind() == Kind.INTEGER;
        boolean ambiguous = twoReadings
                && switch (mark) {
                    case POINT, COMMA -> false;
                    case LIKELY_POINT -> hasComma && !integer;
                    case LIKELY_COMMA -> hasComma || !integer || text.endsWith(".000");
                };
        if (ambiguous) {
            throw new BadRowException(
                    "expected " + type.nullable()
                            + ", but the mark could start a fraction or group thousands; set decimal_mark",
                    text);
        }
        String chosen =
                switch (mark) {
                    case POINT, LIKELY_POINT -> byPoint;
                    case COMMA -> byComma;
                    case LIKELY_COMMA -> byComma != null ? byComma : byPoint;
                };
        if (chosen == null) {
            String other = byPoint == null ? "','" : "'.'";
            throw new BadRowException(
                    "expected " + type.nullable() + "; this spelling needs decimal_mark: " + other, text);
        }
        return chosen;
    }

    /** The number as Java spells it, or null if it is not one under this convention. */
    private static @Nullable String normalize(String text, char mark, char group) {
        StringBuilder plain = new StringBuilder(text.length());
        int at = copySign(text, 0, plain);
        int start = at;
        at = copyDigits(text, at, plain);
        int digits = at - start;
        if (digits >= 1 && digits <= 3 && text.charAt(start) != '0') {
            char separator =
                    at < text.length() && GROUPING_SPACES.indexOf(text.charAt(at)) >= 0 ? text.charAt(at) : group;
            while (at < text.length() && text.charAt(at) == separator) {
                if (copyDigits(text, at + 1, plain) != at + 4) {
                    return null;
                }
                at += 4;
            }
        }
        if (at < text.length() && text.charAt(at) == mark) {
            start = at + 1;
            at = copyDigits(text, start, plain.append('.'));
            digits += at - start;
        }
        if (at < text.length() && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
            start = copySign(text, at + 1, plain.append('e'));
            at = copyDigits(text, start, plain);
            if (at == start) {
                return null;
            }
        }
        return digits > 0 && at == text.length() ? plain.toString() : null;
    }

    private static int copySign(String text, int at, StringBuilder plain) {
        if (at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+')) {
            plain.append(text.charAt(at++));
        }
        return at;
    }

    private static int copyDigits(String text, int at, StringBuilder plain) {
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            plain.append(text.charAt(at++));
        }
        return at;
    }
}
