package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link AllocationSite} holds.
 *
 * @param rest an array's elements, or the values under keys that are not known
 * @param tuple an array's elements one by one, while they are known
 */
record Contents(
        Map<String, Field> fields,
        AbstractValue rest,
        @Nullable List<AbstractValue> tuple) {
    static final Contents EMPTY = new Contents(Map.of(), AbstractValue.NOTHING, null);

    /** A property, with the type of the column or field that it began as. */
    record Field(AbstractValue shape, @Nullable Type declared) {
        static final Field ABSENT = new Field(AbstractValue.of(ValueKind.ABSENT), null);

        Field or(Field other) {
            return new Field(shape.or(other.shape), declared == null ? other.declared : declared);
        }
    }

    Field field(String key) {
        return fields.getOrDefault(key, Field.ABSENT);
    }

    Contents with(String key, Field field) {
        Map<String, Field> changed = new LinkedHashMap<>(fields);
        changed.compute(key, (unused, old) -> field.shape().equals(Field.ABSENT.shape()) ? null : field);
        return new Contents(changed, rest, tuple);
    }

    Contents withRest(AbstractValue more) {
        return new Contents(fields, rest.or(more), null);
    }

    AbstractValue everything() {
        return AbstractValue.union(fields.values().stream().map(Field::shape).toList())
                .or(rest);
    }

    Contents or(Contents other) {
        if (equals(other)) {
            return this;
        }
        Map<String, Field> both = new LinkedHashMap<>();
        Stream.concat(fields.keySet().stream(), other.fields.keySet().stream())
                .forEach(key -> both.put(key, field(key).or(other.field(key))));
        return new Contents(both, rest.or(other.rest), Objects.equals(tuple, other.tuple) ? tuple : null);
    }
}
