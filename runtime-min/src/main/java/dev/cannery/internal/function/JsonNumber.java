package dev.cannery.internal.function;

import dev.cannery.api.data.DecimalCell;
import java.math.BigDecimal;
import java.math.BigInteger;

/** A number from JSON, which keeps its text so that it is written again just as it came. */
public final class JsonNumber extends Number {
    private static final long serialVersionUID = 1;

    private final String text;
    private final boolean integer;

    JsonNumber(String text, boolean integer) {
        this.text = text;
        this.integer = integer;
    }

    /** What it counts as in arithmetic: a double if it has a point or an exponent, and else an exact number. */
    public Number plain() {
        if (!integer) {
            return doubleValue();
        } else if (text.length() <= DecimalCell.COMPACT_PRECISION) {
            return Long.parseLong(text);
        }
        BigInteger big = new BigInteger(text);
        if (big.bitLength() < Long.SIZE) {
            return big.longValue();
        }
        return big.signum() > 0 && big.bitLength() == Long.SIZE ? big : new BigDecimal(big);
    }

    @Override
    public int intValue() {
        return plain().intValue();
    }

    @Override
    public long longValue() {
        return plain().longValue();
    }

    @Override
    public float floatValue() {
        return Float.parseFloat(text);
    }

    @Override
    public double doubleValue() {
        return Double.parseDouble(text);
    }

    @Override
    public String toString() {
        return text;
    }
}
