package dev.cannery.api.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds an {@code array}. Its elements' cells are kept and reused from row to row. */
public final class ArrayCell extends Cell {
    private static final Cell[] NONE = {};

    private Cell[] own = NONE;
    private Cell[] elements = NONE;
    private int size;

    ArrayCell(Type type) {
        super(type);
    }

    public int size() {
        return size;
    }

    public Cell get(int index) {
        return elements[Objects.checkIndex(index, size)];
    }

    /** Makes this an empty array, ready for {@link #add()}. */
    public void setEmpty() {
        if (elements != own) {
            elements = own;
        }
        size = 0;
        present = true;
    }

    /** Appends an element to an array begun with {@link #setEmpty()}, and returns its cell to be filled. */
    public Cell add() {
        if (size == own.length) {
            grow();
        }
        Cell element = own[size++];
        element.clear();
        return element;
    }

    private void grow() {
        own = Arrays.copyOf(own, Math.max(4, size + size / 2));
        for (int i = size; i < own.length; i++) {
            own[i] = Cell.of(type.element());
        }
        elements = own;
    }

    @Override
    Object box() {
        List<@Nullable Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(elements[i].value());
        }
        return list;
    }

    @Override
    void unbox(Object value) {
        setEmpty();
        for (Object element : expect(List.class, value)) {
            add().setValue(element);
        }
    }

    @Override
    void copy(Cell other) {
        ArrayCell array = (ArrayCell) other;
        setEmpty();
        for (int i = 0; i < array.size; i++) {
            add().copyFrom(array.elements[i]);
        }
    }

    @Override
    void borrow(Cell other) {
        ArrayCell array = (ArrayCell) other;
        if (elements != array.elements) {
            elements = array.elements;
        }
        size = array.size;
    }
}
