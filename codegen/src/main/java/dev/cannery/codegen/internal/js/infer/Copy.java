package dev.cannery.codegen.internal.js.infer;

import dev.cannery.api.data.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A value as it arrived: from a column or a param and the keys below it. The record itself has an empty path. */
record Copy(List<String> path, Type type) {
    Copy below(String key, Type part) {
        return new Copy(Stream.concat(path.stream(), Stream.of(key)).toList(), part);
    }

    /** What a script sees, if the value is neither null nor an object with a {@link Site}. */
    Set<Sort> sorts() {
        return switch (type.kind()) {
            case BOOLEAN -> Set.of(Sort.BOOLEAN);
            case INTEGER -> type.bits() == Long.SIZE ? Set.of(Sort.NUMBER, Sort.BIGINT) : Set.of(Sort.NUMBER);
            case FLOAT, DOUBLE, DECIMAL -> Set.of(Sort.NUMBER);
            case STRING, BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> Set.of(Sort.STRING);
            case ARRAY, MAP, STRUCT -> Set.of();
            case JSON -> Set.of(Sort.DATA);
        };
    }
}
