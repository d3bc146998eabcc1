package dev.cannery.api.data;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a {@code struct}. Its fields' cells never change, and mean nothing while the struct is null. */
public final class StructCell extends Cell {
    private final Cell[] fields;

    StructCell(Type type) {
        super(type);
        fields = new Cell[type.fields().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = Cell.of(type.fields().get(i).type());
        }
    }

    public int size() {
        return fields.length;
    }

    public Cell field(int index) {
        return fields[index];
    }

    /** Makes this a struct whose fields are empty, ready to be filled. */
    public void setEmpty() {
        for (Cell field : fields) {
            field.clear();
        }
        present = true;
    }

    private String name(int index) {
        return type.fields().get(index).name();
    }

    @Override
    Object box() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i++) {
            map.put(name(i), fields[i].value());
        }
        return map;
    }

    @Override
    void unbox(Object value) {
        Map<?, ?> map = expect(Map.class, value);
        int taken = 0;
        for (int i = 0; i < fields.length; i++) {
            taken += map.containsKey(name(i)) ? 1 : 0;
            try {
                fields[i].setValue(map.get(name(i)));
            } catch (BadRowException e) {
                throw e.in(name(i));
            }
        }
        if (taken < map.size()) {
            throw new BadRowException("expected only the fields of " + type.nullable(), map.keySet());
        }
        present = true;
    }

    @Override
    void copy(Cell other) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].copyFrom(((StructCell) other).fields[i]);
        }
    }

    @Override
    void borrow(Cell other) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].viewOf(((StructCell) other).fields[i]);
        }
    }
}
