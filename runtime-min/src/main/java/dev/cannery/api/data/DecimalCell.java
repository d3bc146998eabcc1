package dev.cannery.api.data;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Holds a {@code decimal}: as its digits in a {@code long} while they fit one, and else as a {@code BigDecimal}. */
public final class DecimalCell extends Cell {
    /** The greatest precision at which a decimal {@linkplain #isCompact() is compact}. */
    public static final int COMPACT_PRECISION = 18;

    /** Ten to the power of the precision, or the greatest {@code long} if the decimal is not compact. */
    private final long limit;

    private long unscaled;
    private boolean isLarge;
    private BigDecimal large = BigDecimal.ZERO;

    DecimalCell(Type type) {
        super(type);
        long power = 1;
        for (int i = 0; i < type.precision(); i++) {
            power = i < COMPACT_PRECISION ? power * 10 : Long.MAX_VALUE;
        }
        limit = power;
    }

    /** Whether every value of the type {@linkplain #hasUnscaled() fits} a {@code long}. */
    public boolean isCompact() {
        return limit != Long.MAX_VALUE;
    }

    /** Whether this value's digits fit a {@code long}, so that {@link #unscaled()} gives them. */
    public boolean hasUnscaled() {
        return !isLarge;
    }

    /** The digits without the point, if the cell {@link #hasUnscaled()}. */
    public long unscaled() {
        return unscaled;
    }

    /** Sets the digits without the point: 1999 for 19.99 at a scale of 2. */
    public void setUnscaled(long digits) {
        if (digits > -limit && digits < limit) {
            unscaled = digits;
            isLarge = false;
            present = true;
        } else {
            set(BigDecimal.valueOf(digits, type.scale()));
        }
    }

    /** The value, at the type's scale. */
    public BigDecimal get() {
        return isLarge ? large : BigDecimal.valueOf(unscaled, type.scale());
    }

    /** Sets a value that needs no rounding. */
    public void set(BigDecimal value) {
        BigDecimal exact = value.scale() == type.scale() ? value : value.stripTrailingZeros();
        boolean tooLarge = (long) exact.precision() - exact.scale() > type.precision() - type.scale();
        if (exact.scale() > type.scale() || (tooLarge && exact.signum() != 0)) {
            throw doesNotFit(value);
        }
        BigDecimal scaled = exact.setScale(type.scale());
        BigInteger digits = scaled.unscaledValue();
        unscaled = digits.longValue();
        isLarge = digits.bitLength() >= Long.SIZE;
        large = scaled;
        present = true;
    }

    @Override
    Object box() {
        return get();
    }

    @Override
    void unbox(Object value) {
        if (IntegerCell.isSmallInteger(value)) {
            set(BigDecimal.valueOf(((Number) value).longValue()));
        } else {
            set(value instanceof BigInteger big ? new BigDecimal(big) : expect(BigDecimal.class, value));
        }
    }

    @Override
    void copy(Cell other) {
        DecimalCell decimal = (DecimalCell) other;
        unscaled = decimal.unscaled;
        isLarge = decimal.isLarge;
        if (isLarge) {
            large = decimal.large;
        }
    }
}
