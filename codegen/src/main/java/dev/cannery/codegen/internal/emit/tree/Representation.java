package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** How generated code holds a value. */
enum Representation {
    /** A {@code boolean}, a {@code double}, or a {@code long}, which for a compact decimal is its digits. */
    PRIMITIVE,
    CELL,
    /** A {@linkplain dev.cannery.internal.function.Values dynamic value}, whose Java type for {@code json} is {@code Object}. */
    OBJECT;

    /** The form of a value that must not change when a cell does. */
    static Representation lasting(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE -> PRIMITIVE;
            case DECIMAL -> type.precision() <= DecimalCell.COMPACT_PRECISION ? PRIMITIVE : OBJECT;
            default -> OBJECT;
        };
    }

    Class<?> javaClass(Type type) {
        return switch (this) {
            case PRIMITIVE ->
                type.kind() == Kind.BOOLEAN ? boolean.class : Casts.isFloating(type) ? double.class : long.class;
            case CELL -> Cell.of(type).getClass();
            case OBJECT ->
                switch (type.kind()) {
                    case BOOLEAN -> Boolean.class;
                    case INTEGER -> type.isUnsignedBigint() ? BigInteger.class : Long.class;
                    case FLOAT, DOUBLE -> Double.class;
                    case DECIMAL -> BigDecimal.class;
                    case STRING -> String.class;
                    case BYTES -> byte[].class;
                    case DATE -> LocalDate.class;
                    case TIME -> LocalTime.class;
                    case TIMESTAMP -> LocalDateTime.class;
                    case TIMESTAMP_TZ -> Instant.class;
                    case ARRAY -> List.class;
                    case MAP, STRUCT -> Map.class;
                    case JSON -> Object.class;
                };
        };
    }

    TypeName javaType(Type type) {
        Class<?> raw = javaClass(type);
        TypeName[] wildcards = new TypeName[raw.getTypeParameters().length];
        Arrays.fill(wildcards, WildcardTypeName.subtypeOf(Object.class));
        return wildcards.length == 0 ? TypeName.get(raw) : ParameterizedTypeName.get(ClassName.get(raw), wildcards);
    }

    /** What a variable holds while its value is null. */
    CodeBlock blank(Type type) {
        if (this != PRIMITIVE) {
            return CodeBlock.of("null");
        }
        return CodeBlock.of(type.kind() == Kind.BOOLEAN ? "false" : Casts.isFloating(type) ? "0.0" : "0L");
    }
}
