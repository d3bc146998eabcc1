package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.internal.value.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * {@code sum} and {@code avg} of integers and of decimals' digits. The state is a byte that says whether there was a value, and a
 * number in two's complement of so many words that it cannot overflow. So only a result that does not fit fails, never a
 * step on the way to it.
 */
public final class ExactSum {
    /** The words for values that fit a {@code long}, and for decimals of any precision. */
    public static final int NARROW = 2, WIDE = 5;

    /** A double holds every integer up to this one. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private ExactSum() {}

    public static int size(int words) {
        return 1 + words * Long.BYTES;
    }

    public static void add(byte[] state, int at, int words, long value) {
        add(state, at, words, value, value >> 63);
    }

    public static void addUnsigned(byte[] state, int at, long value) {
        add(state, at, NARROW, value, 0);
    }

    /** @param sign what the value has in all its higher words: 0 or -1 */
    private static void add(byte[] state, int at, int words, long value, long sign) {
        long before = Words.at(state, at + 1);
        state[at] = 1;
        Words.set(state, at + 1, before + value);
        long carry = sign + (((before & value) | ((before | value) & ~(before + value))) >>> 63);
        if (carry != 0) {
            carry(state, at, words, carry);
        }
    }

    /** Adds 1 or -1 to the number above the lowest word. */
    private static void carry(byte[] state, int at, int words, long carry) {
        for (int word = at + 1 + Long.BYTES; word < at + size(words); word += Long.BYTES) {
            long before = Words.at(state, word);
            Words.set(state, word, before + carry);
            if (before != (carry > 0 ? -1 : 0)) {
                return;
            }
        }
    }

    public static void addWide(byte[] state, int at, DecimalCell value) {
        if (value.hasUnscaled()) {
            add(state, at, WIDE, value.unscaled());
        } else {
            store(state, at, WIDE, digits(state, at, WIDE).add(value.get().unscaledValue()));
        }
    }

    /** Adds another state of the same size. */
    public static void merge(byte[] state, int at, int words, byte[] other, int from) {
        if (other[from] != 0 && fitsLong(other, from, words)) {
            add(state, at, words, Words.at(other, from + 1));
        } else if (other[from] != 0) {
            store(state, at, words, digits(state, at, words).add(digits(other, from, words)));
        }
    }

    private static void store(byte[] state, int at, int words, BigInteger sum) {
        state[at] = 1;
        for (int word = 0; word < words; word++) {
            Words.set(
                    state,
                    at + 1 + word * Long.BYTES,
                    sum.shiftRight(word * Long.SIZE).longValue());
        }
    }

    private static BigInteger digits(byte[] state, int at, int words) {
        byte[] bytes = new byte[words * Long.BYTES];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = state[at + bytes.length - i];
        }
        return new BigInteger(bytes);
    }

    private static boolean fitsLong(byte[] state, int at, int words) {
        long sign = Words.at(state, at + 1) >> 63;
        long difference = 0;
        for (int word = 1; word < words; word++) {
            difference |= Words.at(state, at + 1 + word * Long.BYTES) ^ sign;
        }
        return difference == 0;
    }

    /** Writes the sum into the column of this name, whose scale is that of the values. */
    public static void finish(byte[] state, int at, int words, Cell result, String name) {
        if (state[at] == 0) {
            return;
        } else if (!fitsLong(state, at, words)) {
            BigInteger digits = digits(state, at, words);
            set(
                    result,
                    result instanceof DecimalCell
                            ? new BigDecimal(digits, result.type().scale())
                            : digits,
                    name);
        } else if (result instanceof DecimalCell decimal) {
            decimal.setUnscaled(Words.at(state, at + 1));
        } else {
            ((IntegerCell) result).set(Words.at(state, at + 1));
        }
    }

    /** Writes the average of so many integers. */
    public static void average(byte[] state, int at, long count, DoubleCell result) {
        long sum = Words.at(state, at + 1);
        if (count == 0) {
            return;
        } else if (fitsLong(state, at, NARROW) && sum >= -EXACT_IN_DOUBLE && sum <= EXACT_IN_DOUBLE) {
            result.set((double) sum / (double) count);
        } else {
            BigDecimal exact = new BigDecimal(digits(state, at, NARROW));
            result.set(exact.divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                    .doubleValue());
        }
    }

    /** Writes the average of so many decimals of this scale, rounded half up, into the column of this name. */
    public static void average(
            byte[] state, int at, int words, long count, int scale, DecimalCell result, String name) {
        if (count == 0) {
            return;
        }
        long factor = 1;
        for (int i = scale; i < result.type().scale(); i++) {
            factor *= 10;
        }
        long sum = Words.at(state, at + 1);
        long limit = Long.MAX_VALUE / 4 / factor;
        if (fitsLong(state, at, words) && sum > -limit && sum < limit) {
            result.setUnscaled(Long.signum(sum) * ((2 * Math.abs(sum) * factor + count) / (2 * count)));
        } else {
            BigDecimal exact = new BigDecimal(digits(state, at, words), scale);
            set(result, exact.divide(BigDecimal.valueOf(count), result.type().scale(), RoundingMode.HALF_UP), name);
        }
    }

    private static void set(Cell result, Number value, String name) {
        try {
            result.setValue(value);
        } catch (BadRowException e) {
            throw new BadRowException(
                            "overflow: the result does not fit " + result.type().nullable(), e.value())
                    .in(name);
        }
    }
}
