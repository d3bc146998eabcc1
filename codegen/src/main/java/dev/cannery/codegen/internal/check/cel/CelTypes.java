package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Column types as CEL sees them. */
final class CelTypes {
    private CelTypes() {}

    static String name(Expression value) {
        if (Expressions.isNull(value)) {
            return "null";
        }
        return isDuration(value) ? "duration" : name(value.type());
    }

    static String name(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> "bool";
            case INTEGER -> type.isUnsignedBigint() ? "uint" : "int";
            case FLOAT, DOUBLE -> "double";
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> "timestamp";
            case ARRAY -> "list(" + name(type.element()) + ")";
            case MAP -> "map(" + name(type.key()) + ", " + name(type.value()) + ")";
            case JSON -> "dyn";
            case DECIMAL, STRING, BYTES, TIME, STRUCT -> type.kind().name().toLowerCase(Locale.ROOT);
        };
    }

    static boolean isDuration(Expression value) {
        return Overloads.knownClass(value) == Duration.class;
    }

    /** Whether its type is known only at run time. */
    static boolean isDynamic(Expression value) {
        return value.type().kind() == Kind.JSON && !isDuration(value);
    }

    /** The type of a value that was computed, rather than taken from a column. */
    static Type computed(Type type) {
        Type wide =
                switch (type.kind()) {
                    case INTEGER -> type.isUnsignedBigint() ? Type.BIGINT_UNSIGNED : Type.BIGINT;
                    case DATE, TIMESTAMP -> Type.TIMESTAMP_TZ;
                    case STRING -> Type.STRING;
                    default -> type;
                };
        return wide.withNullable(type.isNullable());
    }

    /** Whether {@code ==} can ever hold between them. */
    static boolean areComparable(Type first, Type second) {
        if (first.kind() == Kind.JSON || second.kind() == Kind.JSON) {
            return true;
        } else if (first.kind() != second.kind()) {
            return (first.kind().isNumber() && second.kind().isNumber())
                    || (Casts.isInstant(first) && Casts.isInstant(second))
                    || Set.of(first.kind(), second.kind()).equals(Set.of(Kind.MAP, Kind.STRUCT));
        }
        return switch (first.kind()) {
            case ARRAY -> areComparable(first.element(), second.element());
            case MAP -> areComparable(first.key(), second.key()) && areComparable(first.value(), second.value());
            default -> true;
        };
    }

    /** The value as a boolean, which a dynamic one must prove to be at run time. */
    static Expression truth(Expression value, int offset, String role) {
        if (value.type().kind() == Kind.BOOLEAN) {
            return value;
        } else if (isDynamic(value)) {
            return new Expression.Logic(Expression.Connective.AND, List.of(value));
        }
        String test =
                switch (value.type().kind()) {
                    case STRING -> "x != ''";
                    case INTEGER, FLOAT, DOUBLE, DECIMAL -> "x != 0";
                    case ARRAY, MAP -> "size(x) > 0";
                    default -> "x != null";
                };
        throw new CelException(
                offset,
                role + " must be a bool, but this is " + name(value),
                "compare it with something, as in " + test);
    }

    /** The value converted, unless only its nullability would change. */
    static Expression as(Expression value, Type type) {
        Type target = type.withNullable(value.type().isNullable());
        return target.equals(value.type()) ? value : new Expression.Cast(value, target);
    }

    /** How to make two values that do not go together alike. */
    static String hint(Expression left, Expression right) {
        Set<String> names = new HashSet<>(List.of(name(left), name(right)));
        if (names.contains("timestamp")) {
            return names.contains("string")
                    ? "make a timestamp of the text: timestamp('2024-03-05T00:00:00Z')"
                    : "add or subtract a duration, such as duration('24h'); int(t) gives a timestamp's seconds since 1970";
        } else if (names.contains("duration")) {
            return "write a duration as duration('90m'), or take a number from one with getSeconds()";
        } else if (names.contains("string")) {
            return "a text stands in quotes and a number does not; convert with string(x), int(x), double(x) or decimal(x)";
        } else if (names.equals(Set.of("decimal", "double"))) {
            return "a decimal is exact and a double is not: convert with double(d), or cast the double to a decimal first";
        }
        return "convert one side with int(), uint(), double(), decimal() or string()";
    }
}
