package dev.cannery.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import java.math.BigDecimal;
import java.math.BigInteger;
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
