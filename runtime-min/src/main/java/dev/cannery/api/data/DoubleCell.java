package dev.cannery.api.data;

/** Holds a {@code double}, or a {@code float} widened to one. */
public final class DoubleCell extends Cell {
    private double value;

    DoubleCell(Type type) {
        super(type);
    }

    public double get() {
        return value;
    }

    /** Sets the value. A {@code float} takes the nearest one, unless that would be infinite or zero. */
    public void set(double newValue) {
        double held = type.kind() == Kind.FLOAT ? (float) newValue : newValue;
        if (held != newValue && (held == 0 || Double.isInfinite(held))) {
            throw doesNotFit(newValue);
        }
        value = held;
        present = true;
    }

    @Override
    Object box() {
        return value;
    }

    @Override
    void unbox(Object newValue) {
        set(expect(Number.class, newValue).doubleValue());
    }

    @Override
    void copy(Cell other) {
        value = ((DoubleCell) other).value;
    }
}
