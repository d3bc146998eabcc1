package dev.cannery.api.data;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Holds a {@code decimal}: as a scaled {@code long} up to 18 digits of precision, else as a {@code BigDecimal}. */
public final class DecimalCell extends Cell {
    /** The greatest precision at which a decimal {@linkplain #isCompact() is compact}. */
    public static final int COMPACT_PRECISION = 18;

    /** Ten to the power of the precision, or 0 if the decimal is not compact. */
    private final long limit;

    private long unscaled;
    private BigDecimal wide = BigDecimal.ZERO;

    DecimalCell(Type type) {
        super(type);
        long power = type.precision() <= COMPACT_PRECISION ? 1 : 0;
        for (int i = 0; i < type.precision(); i++) {
            power *= 10;
        }
        limit = power;
    }

    /** Whether {@link #unscaled()} and {@link #setUnscaled} apply. It depends on the type alone. */
    public boolean isCompact() {
        return limit != 0;
    }

    /** A compact decimal's digits without its point. */
    public long unscaled() {
        return unscaled;
    }

    /** Sets a compact decimal's digits without its point: 1999 for 19.99 at a scale of 2. */
    public void setUnscaled(long digits) {
        if (digits > -limit && digits < limit) {
            unscaled = digits;
            present = true;
        } else {
            set(BigDecimal.valueOf(digits, type.scale()));
        }
    }

    /** The value, at the type's scale. */
    public BigDecimal get() {
        return isCompact() ? BigDecimal.valueOf(unscaled, type.scale()) : wide;
    }

    /** Sets a value that needs no rounding. */
    public void set(BigDecimal value) {
        BigDecimal exact = value.scale() == type.scale() ? value : value.stripTrailingZeros();
        boolean tooLarge = (long) exact.precision() - exact.scale() > type.precision() - type.scale();
        if (exact.scale() > type.scale() || (tooLarge && exact.signum() != 0)) {
            throw doesNotFit(value);
        }
        BigDecimal scaled = exact.setScale(type.scale());
        if (isCompact()) {
            unscaled = scaled.unscaledValue().longValue();
        } else {
            wide = scaled;
        }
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
        if (isCompact()) {
            unscaled = ((DecimalCell) other).unscaled;
        } else {
            wide = ((DecimalCell) other).wide;
        }
    }
}
