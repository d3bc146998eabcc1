package dev.cannery.internal.graph;

import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Lets generated code make an options record by naming the options that are set, where most are absent. */
public final class OptionsBuilder<R extends Record> {
    private final Class<R> type;
    private final Map<String, Object> given = new HashMap<>();

    public OptionsBuilder(Class<R> type) {
        this.type = type;
    }

    /** Sets a component; for one that is an {@link Optional}, to the value inside. */
    public OptionsBuilder<R> set(String name, Object value) {
        given.put(name, value);
        return this;
    }

    public R build() {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            Object value = given.get(components[i].getName());
            types[i] = components[i].getType();
            values[i] = types[i] == Optional.class ? Optional.ofNullable(value) : value;
        }
        try {
            return type.getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + type.getName(), e);
        }
    }
}
