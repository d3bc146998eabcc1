package dev.cannery.codegen.internal.check.js.lower;

import static dev.cannery.codegen.internal.plan.tree.Overloads.call;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.js.Arithmetic;
import dev.cannery.internal.function.js.Rope;
import java.util.Set;

/**
 * Texts that a loop makes longer. Their variables hold a {@link Rope}, and each use is a call that reads it. What needs
 * no characters, as joining and measuring do not, leaves that call out again.
 */
final class Ropes {
    private Ropes() {}

    /** Whether a value is joined from others, so that a variable which is given it in a loop may keep growing. */
    static boolean isJoined(Expression value) {
        return value instanceof Expression.Conditional choice
                ? isJoined(choice.then()) || isJoined(choice.otherwise())
                : mayRead(value) || calls(value, Arithmetic.class, "concat", "add");
    }

    /** The value, of this type, that a possible rope stands for. */
    static Expression read(Expression rope, Type type) {
        return type.equals(Operands.TEXT)
                ? call(Rope.class, "text", rope)
                : Overloads.returning(type, call(Rope.class, "value", rope));
    }

    static boolean isRead(Expression value) {
        return calls(value, Rope.class, "text", "value");
    }

    /** Whether it is read from a rope on some path, as {@code out || ''} is. */
    static boolean mayRead(Expression value) {
        if (value instanceof Expression.Conditional choice) {
            return mayRead(choice.then()) || mayRead(choice.otherwise());
        }
        return isRead(value instanceof Expression.Cast present ? present.value() : value);
    }

    /** The same value, as a rope wherever it is read from one. */
    static Expression unread(Expression value) {
        if (value instanceof Expression.Conditional choice && mayRead(choice)) {
            return new Expression.Conditional(
                    choice.condition(),
                    unread(choice.then()),
                    unread(choice.otherwise()),
                    Type.JSON.withNullable(choice.type().isNullable()));
        } else if (value instanceof Expression.Cast present && isRead(present.value())) {
            return new Expression.Cast(unread(present.value()), Type.JSON.notNull());
        }
        return isRead(value) ? ((Expression.Call) value).arguments().get(0) : value;
    }

    /** The sum of two values of which at least one is read from a rope. */
    static Expression add(Expression left, Expression right, Type type) {
        return read(call(Rope.class, "add", unread(left), unread(right)), type);
    }

    private static boolean calls(Expression value, Class<?> owner, String... names) {
        return value instanceof Expression.Call call
                && call.function().method().getDeclaringClass() == owner
                && Set.of(names).contains(call.function().method().getName());
    }
}
