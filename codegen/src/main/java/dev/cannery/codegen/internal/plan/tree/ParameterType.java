package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.ArrayCell;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.MapCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function's parameter or result. */
public record ParameterType(java.lang.reflect.Type javaType, boolean nullable, boolean unsigned) {
    private static final Map<Class<?>, Type> TYPES = types();

    private static Map<Class<?>, Type> types() {
        Map<Class<?>, Type> types = new HashMap<>();
        Map.<Type, List<Class<?>>>ofEntries(
                        Map.entry(Type.BOOLEAN, List.of(boolean.class, Boolean.class)),
                        Map.entry(Type.BIGINT, List.of(long.class, int.class, Long.class, IntegerCell.class)),
                        Map.entry(Type.BIGINT_UNSIGNED, List.of(BigInteger.class)),
                        Map.entry(Type.DOUBLE, List.of(double.class, Double.class)),
                        Map.entry(Type.decimal(Type.MAX_PRECISION, 18), List.of(BigDecimal.class, DecimalCell.class)),
                        Map.entry(Type.STRING, List.of(String.class, TextCell.class)),
                        Map.entry(Type.BYTES, List.of(byte[].class, BytesCell.class)),
                        Map.entry(Type.DATE, List.of(LocalDate.class, DateCell.class)),
                        Map.entry(Type.TIME, List.of(LocalTime.class, TimeCell.class)),
                        Map.entry(Type.TIMESTAMP, List.of(LocalDateTime.class)),
                        Map.entry(Type.TIMESTAMP_TZ, List.of(Instant.class, TimestampCell.class)),
                        Map.entry(Type.array(Type.JSON), List.of(List.class, ArrayCell.class)),
                        Map.entry(Type.map(Type.STRING, Type.JSON), List.of(Map.class, MapCell.class)))
                .forEach((type, classes) -> classes.forEach(javaClass -> types.put(javaClass, type)));
        return types;
    }

    public Class<?> javaClass() {
        return (Class<?>) (javaType instanceof ParameterizedType generic ? generic.getRawType() : javaType);
    }

    /** The type that its Java type stands for: {@code json} for any class that no column holds. */
    public Type type() {
        Type type = unsigned ? Type.BIGINT_UNSIGNED : TYPES.getOrDefault(javaClass(), Type.JSON);
        if (javaType instanceof ParameterizedType generic
                && javaClass() == List.class
                && generic.getActualTypeArguments()[0] instanceof Class<?> element) {
            type = Type.array(TYPES.getOrDefault(element, Type.JSON));
        }
        return type.withNullable(nullable);
    }

    /** Whether it takes a value of any type. */
    public boolean isAny() {
        return javaClass() == Object.class || javaClass() == Cell.class;
    }

    /** The type to which an argument is converted: its own, where that serves. */
    public Type typeFor(Type argument) {
        Type own = type();
        boolean serves = isAny()
                || own.kind() == Kind.JSON
                || (own.kind() == argument.kind() && own.isUnsignedBigint() == argument.isUnsignedBigint())
                || (own.kind() == Kind.MAP && argument.kind() == Kind.STRUCT && javaClass() == Map.class);
        if (!serves && own.kind() == Kind.DECIMAL && argument.kind() == Kind.INTEGER) {
            own = DecimalTypes.holding(DecimalTypes.greatest(argument), 0);
        }
        return serves ? argument : own.withNullable(argument.isNullable());
    }
}
