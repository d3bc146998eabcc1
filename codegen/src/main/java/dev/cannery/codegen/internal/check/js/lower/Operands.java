package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.plan.tree.Expressions.literal;
import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.js.Arithmetic;
import dev.cannery.internal.function.js.Coercions;
import dev.cannery.internal.function.js.Undefined;
import dev.cannery.internal.function.js.Views;
import java.util.List;

/** The static types of a script's values, and JavaScript's coercions between them. */
final class Operands {
    static final Type NUMBER = Type.DOUBLE.notNull();
    static final Type TEXT = Type.STRING.notNull();
    static final Type TRUTH = Type.BOOLEAN.notNull();
    static final Expression UNDEFINED = call(Undefined.class, "value");

    /** Stands for the type of what has been null alone so far. No script's value has it. */
    private static final Type ONLY_NULL = Type.BYTES;

    private Operands() {}

    static Type typeOf(Expression value) {
        return Expressions.isNull(value) ? ONLY_NULL : value.type();
    }

    static Type join(Type first, Type second) {
        boolean nullable = first.isNullable() || second.isNullable();
        Type joined = first.equals(ONLY_NULL)
                ? second
                : second.equals(ONLY_NULL) || first.kind() == second.kind() ? first : Type.JSON;
        return joined.withNullable(nullable);
    }

    static Type declarable(Type type) {
        return type.equals(ONLY_NULL) ? Type.JSON : type;
    }

    /** Any value of a type, for a variable that is yet to be assigned. */
    static Expression blank(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> literal(false);
            case DOUBLE -> literal(0.0);
            case STRING -> literal("");
            default -> UNDEFINED;
        };
    }

    static boolean isDynamic(Expression value) {
        return value.type().kind() == Kind.JSON;
    }

    /** Whether it is a number, a boolean or null, with which {@code +} adds and {@code <} compares numbers. */
    static boolean isNumeric(Expression value) {
        return value.type().kind() == Kind.DOUBLE || value.type().kind() == Kind.BOOLEAN || Expressions.isNull(value);
    }

    /** Whether it is a column's or a param's value, still in its cell. */
    static boolean isInCell(Expression value) {
        return value instanceof Expression.Read
                || value instanceof Expression.Param
                || (value instanceof Expression.Cast cast && isInCell(cast.value()));
    }

    /** Whether it is a text that each use makes anew from a cell. */
    static boolean isEncodedText(Expression value) {
        return value.type().kind() == Kind.STRING
                && (isInCell(value)
                        || (value instanceof Expression.Call call
                                && call.function().method().getDeclaringClass() == Views.class));
    }

    /** A column or a param as the script sees it. */
    static Expression view(Expression cell) {
        Type type = cell.type();
        return switch (type.kind()) {
            case BOOLEAN, DOUBLE -> cell;
            case STRING ->
                type.length() == 0 ? cell : new Expression.Cast(cell, Type.STRING.withNullable(type.isNullable()));
            case INTEGER, DECIMAL ->
                type.kind() == Kind.INTEGER && type.bits() == Long.SIZE
                        ? call(Views.class, "of", cell)
                        : new Expression.Cast(cell, Type.DOUBLE.withNullable(type.isNullable()));
            case FLOAT -> call(Views.class, "number", cell);
            case BYTES, DATE, TIME, TIMESTAMP, TIMESTAMP_TZ -> call(Views.class, "text", cell);
            case ARRAY, MAP, STRUCT, JSON -> call(Views.class, "of", cell);
        };
    }

    /** A value that is known not to be null here. */
    static Expression present(Expression value) {
        return isDynamic(value) || !value.type().isNullable()
                ? value
                : new Expression.Cast(value, value.type().notNull());
    }

    private static Expression orElse(Expression value, Expression.Literal fallback) {
        return value.type().isNullable() ? new Expression.Coalesce(List.of(value, fallback), fallback.type()) : value;
    }

    static Expression isNullish(Expression value) {
        return isDynamic(value)
                ? call(Undefined.class, "isNullish", Ropes.unread(value))
                : new Expression.IsNull(value);
    }

    static Expression truthy(Expression value) {
        if (value.type().kind() == Kind.BOOLEAN) {
            return orElse(value, literal(false));
        } else if (value.type().kind() == Kind.STRING && isInCell(value)) {
            return orElse(call(Coercions.class, "hasText", value), literal(false));
        }
        return call(
                Coercions.class, "truthy", value.type().kind() == Kind.DOUBLE ? number(value) : Ropes.unread(value));
    }

    static Expression number(Expression value) {
        if (value.equals(UNDEFINED)) {
            return literal(Double.NaN);
        }
        return value.type().kind() == Kind.DOUBLE
                ? orElse(value, literal(0.0))
                : call(Coercions.class, "number", value);
    }

    static Expression text(Expression value) {
        if (Ropes.isRead(value) && !value.type().equals(TEXT)) {
            return Ropes.add(literal(""), value, TEXT);
        } else if (value.type().kind() == Kind.STRING) {
            return orElse(value, literal("null"));
        }
        return orElse(call(Coercions.class, "text", value), literal("null"));
    }

    static Expression concat(Expression left, Expression right) {
        if (Ropes.mayRead(left) || Ropes.mayRead(right)) {
            return Ropes.add(left, right, TEXT);
        }
        return left.equals(literal(""))
                ? right
                : right.equals(literal("")) ? left : call(Arithmetic.class, "concat", left, right);
    }
}
