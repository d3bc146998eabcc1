package dev.cannery.api.data;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a {@code map}, as entries in order. Whoever fills it answers for no key being repeated. */
public final class MapCell extends Cell {
    private final ArrayCell keys;
    private final ArrayCell values;

    MapCell(Type type) {
        super(type);
        keys = new ArrayCell(Type.array(type.key()));
        values = new ArrayCell(Type.array(type.value()));
    }

    public int size() {
        return keys.size();
    }

    public Cell key(int index) {
        return keys.get(index);
    }

    public Cell value(int index) {
        return values.get(index);
    }

    /** Makes this an empty map, ready for {@link #add()}. */
    public void setEmpty() {
        keys.setEmpty();
        values.setEmpty();
        present = true;
    }

    /** Appends an entry, and returns the index at which its key and its value are to be filled. */
    public int add() {
        keys.add();
        values.add();
        return keys.size() - 1;
    }

    @Override
    Object box() {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < size(); i++) {
            map.put(key(i).box(), value(i).value());
        }
        return map;
    }

    @Override
    void unbox(Object value) {
        Map<?, ?> map = expect(Map.class, value);
        setEmpty();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            keys.add().setValue(entry.getKey());
            values.add().setValue(entry.getValue());
        }
    }

    @Override
    void copy(Cell other) {
        keys.copyFrom(((MapCell) other).keys);
        values.copyFrom(((MapCell) other).values);
    }

    @Override
    void borrow(Cell other) {
        keys.viewOf(((MapCell) other).keys);
        values.viewOf(((MapCell) other).values);
    }
}
