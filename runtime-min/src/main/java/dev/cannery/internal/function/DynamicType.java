package dev.cannery.internal.function;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type as a value, named as CEL names it. */
public enum DynamicType {
    NULL("null_type", Void.class),
    BOOL("bool", Boolean.class),
    INT("int", Long.class),
    UINT("uint", BigInteger.class),
    DOUBLE("double", Double.class),
    DECIMAL("decimal", BigDecimal.class),
    STRING("string", String.class),
    BYTES("bytes", byte[].class),
    TIMESTAMP("google.protobuf.Timestamp", Instant.class),
    DURATION("google.protobuf.Duration", Duration.class),
    TIME("time", LocalTime.class),
    LIST("list", List.class),
    MAP("map", Map.class),
    TYPE("type", DynamicType.class);

    private final String spelling;
    private final Class<?> form;

    DynamicType(String spelling, Class<?> form) {
        this.spelling = spelling;
        this.form = form;
    }

    @Total
    public static DynamicType of(@Nullable Object value) {
        return value == null ? NULL : of(Values.plain(value).getClass());
    }

    static DynamicType of(Class<?> form) {
        for (DynamicType type : values()) {
            if (type.form.isAssignableFrom(form)) {
                return type;
            }
        }
        return form == LocalDate.class || form == LocalDateTime.class ? TIMESTAMP : TYPE;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
