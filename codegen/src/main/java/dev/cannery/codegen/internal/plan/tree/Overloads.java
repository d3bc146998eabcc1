package dev.cannery.codegen.internal.plan.tree;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression.Call;
import dev.cannery.internal.function.Once;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses among a function's overloads and builds the call. */
public final class Overloads {
    /** How well an argument suits a parameter; the overload with the least sum wins. */
    private static final int EXACT = 0, WIDENED = 1, ANY = 3, CHECKED_AT_RUN_TIME = 10, UNFIT = 10_000;

    private static final ClassValue<Map<String, List<JavaFunction>>> BY_NAME = new ClassValue<>() {
        @Override
        protected Map<String, List<JavaFunction>> computeValue(Class<?> owner) {
            return Stream.of(owner.getMethods())
                    .filter(method -> Modifier.isStatic(method.getModifiers()))
                    .sorted(Comparator.comparing(Method::toString))
                    .collect(Collectors.groupingBy(
                            Method::getName, Collectors.mapping(JavaFunction::new, Collectors.toList())));
        }
    };

    private Overloads() {}

    /** A class's public static methods, by name. */
    public static Map<String, List<JavaFunction>> of(Class<?> owner) {
        return BY_NAME.get(owner);
    }

    /** The public static methods of this name. */
    public static List<JavaFunction> overloads(Class<?> owner, String name) {
        return BY_NAME.get(owner).getOrDefault(name, List.of());
    }

    /** A call that is known to fit. */
    public static Call call(Class<?> owner, String name, Expression... arguments) {
        return resolve(overloads(owner, name), List.of(arguments))
                .orElseThrow(() -> new IllegalArgumentException(owner.getSimpleName() + "." + name + " does not take "
                        + Stream.of(arguments).map(Expression::type).toList()));
    }

    /** The same call with a result of a type that its signature cannot state, such as a decimal's scale. */
    public static Call returning(Type type, Call call) {
        return new Call(
                call.function(), call.arguments(), type.withNullable(call.type().isNullable()));
    }

    /**
     * The call of the overload that fits best, if one does. An integer widens to a double or a decimal and a date to
     * a timestamp; a dynamic value goes to an {@code Object} if it can, and is otherwise checked at run time.
     */
    public static Optional<Call> resolve(List<JavaFunction> overloads, List<Expression> arguments) {
        return overloads.stream()
                .filter(function -> function.takes(arguments.size()) && distance(function, arguments) < UNFIT)
                .min(Comparator.<JavaFunction>comparingInt(function -> distance(function, arguments))
                        .thenComparingLong(function -> decimalsInOtherForm(function, arguments)))
                .map(function -> call(function, arguments));
    }

    /** A decimal is best passed in its cell. But a plugin's {@code BigDecimal} may have more places than its type, and then fits none. */
    private static long decimalsInOtherForm(JavaFunction function, List<Expression> arguments) {
        return IntStream.range(0, arguments.size())
                .filter(i -> function.parameter(i).type().kind() == Kind.DECIMAL)
                .filter(i -> (function.parameter(i).javaClass() == BigDecimal.class) != hasBigDecimal(arguments.get(i)))
                .count();
    }

    private static boolean hasBigDecimal(Expression value) {
        return Trees.all(value).stream()
                .anyMatch(tree ->
                        tree instanceof Call call && call.function().result().javaClass() == BigDecimal.class);
    }

    private static Call call(JavaFunction function, List<Expression> arguments) {
        List<Expression> passed = new ArrayList<>();
        boolean nullable = function.result().nullable();
        for (Expression argument : arguments) {
            ParameterType parameter = function.parameter(passed.size());
            nullable |= argument.type().isNullable() && !parameter.nullable();
            passed.add(maker(function, parameter, argument)
                    .<Expression>map(maker -> call(maker, List.of(argument)))
                    .orElse(argument));
        }
        return new Call(function, passed, function.result().type().withNullable(nullable));
    }

    private static Optional<JavaFunction> maker(JavaFunction function, ParameterType parameter, Expression argument) {
        boolean made = argument instanceof Call call && call.function().result().javaClass() == parameter.javaClass();
        boolean prepared =
                parameter.type().kind() == Kind.JSON && !parameter.isAny() && parameter.javaClass() != Duration.class;
        return prepared && !made ? function.maker(parameter) : Optional.empty();
    }

    private static int distance(JavaFunction function, List<Expression> arguments) {
        int sum = function.isOnce() && !(arguments.get(0) instanceof Expression.Literal) ? WIDENED : EXACT;
        for (int i = 0; i < arguments.size(); i++) {
            ParameterType parameter = function.parameter(i);
            Expression argument = arguments.get(i);
            sum += distance(
                    maker(function, parameter, argument)
                            .map(maker -> maker.parameter(0))
                            .orElse(parameter),
                    argument);
        }
        return sum;
    }

    private static int distance(ParameterType parameter, Expression argument) {
        Type given = argument.type();
        Type taken = parameter.type();
        if (given.kind() == Kind.JSON) {
            Class<?> known = knownClass(argument);
            if (parameter.isAny() || known == parameter.javaClass()) {
                return known == parameter.javaClass() ? EXACT : WIDENED;
            }
            return known == Object.class ? CHECKED_AT_RUN_TIME + (taken.isUnsignedBigint() ? 1 : 0) : UNFIT;
        }
        if (parameter.isAny()) {
            return ANY;
        }
        boolean integer = given.kind() == Kind.INTEGER;
        return switch (taken.kind()) {
            case INTEGER -> integer && given.isUnsignedBigint() == taken.isUnsignedBigint() ? EXACT : UNFIT;
            case DOUBLE -> Casts.isFloating(given) ? EXACT : integer ? WIDENED + 1 : UNFIT;
            case DECIMAL -> given.kind() == Kind.DECIMAL ? EXACT : integer ? WIDENED : UNFIT;
            case TIMESTAMP, TIMESTAMP_TZ ->
                given.kind() == taken.kind() ? EXACT : Casts.isInstant(given) ? WIDENED : UNFIT;
            case ARRAY -> given.kind() == Kind.ARRAY && holds(taken.element(), given.element()) ? EXACT : UNFIT;
            case MAP ->
                given.kind() == Kind.MAP || (given.kind() == Kind.STRUCT && parameter.javaClass() == Map.class)
                        ? EXACT
                        : UNFIT;
            default -> given.kind() == taken.kind() ? EXACT : UNFIT;
        };
    }

    private static boolean holds(Type taken, Type given) {
        return taken.kind() == Kind.JSON || taken.kind() == given.kind();
    }

    /** The class of a dynamic value where the tree shows it, as it does for a duration; else {@code Object}. */
    public static Class<?> knownClass(Expression value) {
        if (value instanceof Expression.Let let) {
            return knownClass(let.body());
        } else if (value instanceof Expression.Conditional conditional) {
            Class<?> then = knownClass(conditional.then());
            return then == knownClass(conditional.otherwise()) ? then : Object.class;
        } else if (value instanceof Call call && call.function().result().type().kind() == Kind.JSON) {
            return call.function().result().javaClass();
        }
        return Object.class;
    }

    /** Whether this is a call of a {@link Once} function on a constant. */
    public static boolean isConstant(Call call) {
        return call.function().isOnce()
                && call.arguments().get(0) instanceof Expression.Literal literal
                && literal.value() instanceof String;
    }

    /** Why a call that {@linkplain #isConstant is constant} would fail, for the front end to report. */
    public static Optional<BadRowException> failure(Call call) {
        try {
            if (isConstant(call)) {
                make(call);
            }
            return Optional.empty();
        } catch (BadRowException e) {
            return Optional.of(e);
        }
    }

    /** What a call that {@linkplain #isConstant is constant} gives. */
    public static Object make(Call call) {
        try {
            return call.function()
                    .method()
                    .invoke(null, ((Expression.Literal) call.arguments().get(0)).value());
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof BadRowException failure ? failure : new IllegalStateException(e);
        }
    }
}
