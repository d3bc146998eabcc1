package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A value as it arrived: from a column or a param and the keys below it. The record itself has an empty path. */
record InputValue(List<String> path, Type type) {
    InputValue below(String key, Type part) {
        return new InputValue(Stream.concat(path.stream(), Stream.of(key)).toList(), part);
    }

    /** What a script sees, if the value is neither null nor an object with a {@link AllocationSite}. */
    Set<ValueKind> sorts() {
        return switch (type.kind()) {
            case BOOLEAN -> Set.of(ValueKind.BOOLEAN);
            case INTEGER ->
                type.bits() == Long.SIZE ? Set.of(ValueKind.NUMBER, ValueKind.BIGINT) : Set.of(ValueKind.NUMBER);
            case FLOAT, DOUBLE, DECIMAL -> Set.of(ValueKind.NUMBER);
            case STRING, BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> Set.of(ValueKind.STRING);
            case ARRAY, MAP, STRUCT -> Set.of();
            case JSON -> Set.of(ValueKind.DATA);
        };
    }
}
