package dev.cannery.api.data;

import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a {@code map}, as entries in order. Whoever fills it answers for {@linkplain #checkKeys() no key being repeated}. */
public final class MapCell extends Cell {
    /** The size up to which comparing keys in pairs beats hashing them. */
    private static final int SMALL = 16;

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

    /** Throws a {@link BadRowException} if two keys are equal, as 0.0 and -0.0 are, since either entry would hide the other. */
    public void checkKeys() {
        if (size() <= SMALL && type.key().kind() == Kind.STRING && !hasEqualTexts()) {
            return;
        }
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < size(); i++) {
            String key = key(i) instanceof BytesCell bytes
                    ? Base64.getEncoder().encodeToString(bytes.get())
                    : key(i) instanceof DoubleCell number ? Double.toString(number.get() + 0.0) : key(i).toString();
            if (!seen.add(key)) {
                throw new BadRowException("a key of the map is repeated", key);
            }
        }
    }

    private boolean hasEqualTexts() {
        for (int i = 1; i < size(); i++) {
            SliceCell one = (SliceCell) key(i);
            int end = one.offset + one.length;
            for (int j = 0; j < i; j++) {
                SliceCell other = (SliceCell) key(j);
                if (Arrays.equals(one.array, one.offset, end, other.array, other.offset, other.offset + other.length)) {
                    return true;
                }
            }
        }
        return false;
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
