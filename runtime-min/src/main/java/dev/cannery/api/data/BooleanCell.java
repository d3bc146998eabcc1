package dev.cannery.api.data;

/** Holds a {@code boolean}. */
public final class BooleanCell extends Cell {
    private boolean value;

    BooleanCell(Type type) {
        super(type);
    }

    public boolean get() {
        return value;
    }

    public void set(boolean newValue) {
        value = newValue;
        present = true;
    }

    @Override
    Object box() {
        return value;
    }

    @Override
    void unbox(Object newValue) {
        set(expect(Boolean.class, newValue));
    }

    @Override
    void copy(Cell other) {
        value = ((BooleanCell) other).value;
    }
}
