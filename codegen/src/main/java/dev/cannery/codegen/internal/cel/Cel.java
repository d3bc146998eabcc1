package dev.cannery.codegen.internal.cel;

import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.function.Functions;
import dev.cannery.codegen.internal.tree.DeepStack;
import dev.cannery.codegen.internal.tree.Expression;
import dev.cannery.codegen.internal.tree.Expressions;
import dev.cannery.codegen.internal.tree.Scope;
import dev.cannery.internal.function.DynamicType;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Compiles CEL to the expression tree. A result is empty after a mistake has been reported through the scope. */
public final class Cel {
    private Cel() {}

    /** An expression whose type is the one that a {@code set} column gets. */
    public static Optional<Expression> compile(String source, Scope scope) {
        return lower(source, scope, value -> {
            Class<?> known = Functions.knownClass(value);
            if (known == Duration.class) {
                throw new Mistake(
                        0,
                        "a column cannot hold a duration",
                        "take a number from it, as in (a - b).getSeconds() or .getHours()");
            } else if (known == DynamicType.class
                    || (value instanceof Expression.Literal literal && literal.value() instanceof DynamicType)) {
                throw new Mistake(
                        0, "a column cannot hold a type", "a column is written record.name, and a text in quotes");
            }
            return Expressions.isNull(value) ? new Expression.Literal(Type.STRING, null) : value;
        });
    }

    /** An expression that is true, false or null. */
    public static Optional<Expression> condition(String source, Scope scope) {
        return lower(source, scope, value -> CelTypes.truth(value, 0, "a condition"));
    }

    static Optional<Expression> lower(String source, Scope scope, UnaryOperator<Expression> finish) {
        return DeepStack.call(() -> {
            try {
                return Optional.of(finish.apply(new Lowering(Parsed.of(source), scope).lower()));
            } catch (Mistake mistake) {
                mistake.report(source, scope);
                return Optional.empty();
            }
        });
    }
}
