package dev.cannery.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.internal.value.QuickDoubles;
import dev.cannery.internal.value.QuickNumbers;
import dev.cannery.internal.value.ScalarText;
import dev.cannery.internal.value.TextBuilder;
import dev.cannery.internal.value.Unscaled;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** CEL's {@code int()}, {@code string()} and the like, which are stricter about text than a cast, and truncate numbers. */
public final class CelConversions {
    private CelConversions() {}

    @Total
    public static long toInt(long value) {
        return value;
    }

    public static long toInt(double value) {
        if (!(value > -0x1p63 && value < 0x1p63)) {
            throw outOfRange("int", value);
        }
        return (long) value;
    }

    public static long toInt(TextCell text) {
        boolean negative = text.length() > 0 && text.array()[text.offset()] == '-';
        long size = QuickNumbers.digits(text.array(), text.offset() + (negative ? 1 : 0), CodePoints.end(text));
        return size < 0 ? toInt(text.get()) : negative ? -size : size;
    }

    public static long toInt(DecimalCell value) {
        long whole = Unscaled.rescale(Unscaled.of(value), value.type().scale(), 0, RoundingMode.DOWN);
        return whole == Unscaled.NONE ? toInt(value.get()) : whole;
    }

    public static long toInt(BigDecimal value) {
        return toInt((Object) value);
    }

    @Total
    public static long toInt(TimestampCell value) {
        return value.epochSecond();
    }

    public static long toInt(Object given) {
        Object value = Values.plain(given);
        if (value instanceof Long integer) {
            return integer;
        } else if (value instanceof Double real) {
            return toInt(real.doubleValue());
        } else if (value instanceof Instant instant) {
            return instant.getEpochSecond();
        } else if (value instanceof String text) {
            try {
                return Long.parseLong(text);
            } catch (NumberFormatException e) {
                throw new BadRowException("expected an int", text);
            }
        }
        BigInteger whole = whole("int", value);
        if (whole.bitLength() >= Long.SIZE) {
            throw outOfRange("int", value);
        }
        return whole.longValue();
    }

    public static @Unsigned long toUint(Object given) {
        Object value = Values.plain(given);
        if (value instanceof String text) {
            try {
                return Long.parseUnsignedLong(text);
            } catch (NumberFormatException e) {
                throw new BadRowException("expected a uint", text);
            }
        }
        BigInteger whole = whole("uint", value);
        if (((Number) value).doubleValue() < 0 || whole.bitLength() > Long.SIZE) {
            throw outOfRange("uint", value);
        }
        return whole.longValue();
    }

    private static BigInteger whole(String type, Object value) {
        if (!(value instanceof Number number)) {
            throw Values.unsupported(type + "()", value);
        } else if (!Double.isFinite(number.doubleValue())) {
            throw outOfRange(type, value);
        }
        return Decimals.exact(number).toBigInteger();
    }

    public static double toDouble(TextCell text) {
        double number = QuickDoubles.parse(text.array(), text.offset(), CodePoints.end(text), '.', false);
        return Double.isNaN(number) ? toDouble(text.get()) : number;
    }

    public static double toDouble(Object value) {
        if (value instanceof BigDecimal decimal) {
            return Decimals.toDouble(decimal);
        } else if (value instanceof Number number) {
            return number.doubleValue();
        } else if (!(value instanceof String text)) {
            throw Values.unsupported("double()", value);
        } else {
            try {
                // Java alone would take "1d" and "1f" for numbers, and a number that is too large for infinity.
                boolean named = text.endsWith("Infinity") || text.equals("NaN");
                double number = Double.parseDouble(text);
                if (named
                        || (Double.isFinite(number)
                                && "dDfF".indexOf(text.trim().charAt(text.trim().length() - 1)) < 0)) {
                    return number;
                }
                throw new BadRowException("expected a double", text);
            } catch (NumberFormatException e) {
                throw new BadRowException("expected a double", text);
            }
        }
    }

    /** A decimal with just the digits that the value has. */
    public static BigDecimal toDecimal(Object value) {
        if (value instanceof String text) {
            return Decimals.bounded(Decimals.parse(text));
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return Decimals.bounded(Decimals.exact(number));
        }
        throw new BadRowException("expected a decimal", Conversions.text(value));
    }

    public static boolean toBool(Object value) {
        if (!(value instanceof String text)) {
            return Values.expect(Boolean.class, value);
        }
        return switch (text) {
            case "1", "t", "T", "true", "True", "TRUE" -> true;
            case "0", "f", "F", "false", "False", "FALSE" -> false;
            default -> throw new BadRowException("expected a bool", text);
        };
    }

    public static byte[] toBytes(Object value) {
        return value instanceof String text ? text.getBytes(UTF_8) : Values.expect(byte[].class, value);
    }

    /** A {@code timestamp} is written as the instant in UTC that it counts as. */
    @Total
    public static void toText(TimestampCell value, TextCell result, @Scratch TextBuilder out) {
        ScalarText.write(value, 'T', out.begin().buffer());
        if (value.type().kind() == Kind.TIMESTAMP) {
            out.buffer().append('Z');
        }
        out.finish(result);
    }

    public static String toText(Object value) {
        if (value instanceof byte[] bytes) {
            try {
                return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            } catch (CharacterCodingException e) {
                throw new BadRowException("expected bytes that are UTF-8", Conversions.text(bytes));
            }
        } else if (value instanceof List || value instanceof Map) {
            throw Values.unsupported("string()", value);
        }
        return Conversions.text(value instanceof Number ? value : Values.plain(value));
    }

    private static BadRowException outOfRange(String type, Object value) {
        return new BadRowException("out of range for " + type, Conversions.text(value));
    }
}
