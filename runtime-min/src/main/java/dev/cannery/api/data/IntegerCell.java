package dev.cannery.api.data;

import java.math.BigInteger;

/** Holds an integer of any width. For {@code bigint unsigned} the {@code long} is read as unsigned. */
public final class IntegerCell extends Cell {
    private final long min;
    private final long max;
    private long value;

    IntegerCell(Type type) {
        super(type);
        int magnitude = type.isUnsigned() ? type.bits() : type.bits() - 1;
        max = magnitude >= Long.SIZE - 1 ? Long.MAX_VALUE : (1L << magnitude) - 1;
        min = type.isUnsigned() ? 0 : ~max;
    }

    public long get() {
        return value;
    }

    /** Sets a signed value. */
    public void set(long newValue) {
        if (newValue < min || newValue > max) {
            throw outOfRange(newValue);
        }
        value = newValue;
        present = true;
    }

    /** Sets a value whose 64 bits are read as unsigned. */
    public void setUnsigned(long newValue) {
        if (newValue >= 0) {
            set(newValue);
        } else if (type.isUnsignedBigint()) {
            value = newValue;
            present = true;
        } else {
            throw outOfRange(Long.toUnsignedString(newValue));
        }
    }

    private BadRowException outOfRange(Object given) {
        String greatest = type.isUnsignedBigint() ? Long.toUnsignedString(-1) : Long.toString(max);
        return new BadRowException("expected " + type.nullable() + ", from " + min + " to " + greatest, given);
    }

    @Override
    Object box() {
        if (type.isUnsignedBigint()) {
            return new BigInteger(Long.toUnsignedString(value));
        }
        return value;
    }

    @Override
    void unbox(Object newValue) {
        if (isSmallInteger(newValue)) {
            set(((Number) newValue).longValue());
            return;
        }
        BigInteger big = expect(BigInteger.class, newValue);
        if (big.bitLength() < Long.SIZE) {
            set(big.longValue());
        } else if (big.signum() > 0 && big.bitLength() == Long.SIZE) {
            setUnsigned(big.longValue());
        } else {
            throw outOfRange(big);
        }
    }

    static boolean isSmallInteger(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    @Override
    void copy(Cell other) {
        value = ((IntegerCell) other).value;
    }
}
