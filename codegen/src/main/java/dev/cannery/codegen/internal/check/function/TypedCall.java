package dev.cannery.codegen.internal.check.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.Once;
import dev.cannery.internal.function.TypeRule;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Runs a function's {@link TypeRule} on one call. */
public final class TypedCall implements TypeRule.CallSite {
    private final String name;
    private final Expression.Call call;
    private final List<Expression> arguments;
    private final Function<Expression, String> typeWords;
    private boolean isCast;

    private TypedCall(
            String name, Expression.Call call, List<Expression> arguments, Function<Expression, String> typeWords) {
        this.name = name;
        this.call = call;
        this.arguments = arguments;
        this.typeWords = typeWords;
    }

    /**
     * The call with its exact type; throws {@link Misuse}.
     *
     * @param arguments as they were before any {@link Once} function was applied to them
     * @param typeWords spells a value's type as the user's language does
     */
    public static Expression of(
            String name, Expression.Call call, List<Expression> arguments, Function<Expression, String> typeWords) {
        return call.function()
                .shared(TypeRule.class)
                .map(new TypedCall(name, call, arguments, typeWords)::apply)
                .orElse(call);
    }

    private Expression apply(TypeRule rule) {
        Type type;
        try {
            Method method = call.function()
                    .method()
                    .getDeclaringClass()
                    .getDeclaredMethod(rule.value(), TypeRule.CallSite.class);
            method.setAccessible(true);
            type = (Type) method.invoke(null, this);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof Misuse misuse ? misuse : new IllegalStateException(e);
        }
        if (type.kind() == Kind.DATE && result().kind() == Kind.TIMESTAMP_TZ) {
            return CallBuilder.cast(Overloads.returning(Type.TIMESTAMP, call), type);
        }
        return isCast ? CallBuilder.cast(arguments.get(0), type) : Overloads.returning(type, call);
    }

    @Override
    public Type result() {
        return call.type();
    }

    @Override
    public int count() {
        return arguments.size();
    }

    @Override
    public Type type(int argument) {
        return arguments.get(argument).type();
    }

    @Override
    public <T> Optional<T> constant(int argument, Class<T> form) {
        return argument < count() ? Constants.of(arguments.get(argument), form) : Optional.empty();
    }

    @Override
    public Optional<Integer> length(int argument) {
        return arguments.get(argument) instanceof Expression.ArrayOf list
                ? Optional.of(list.elements().size())
                : Optional.empty();
    }

    @Override
    public Type decimal(int scale, int shift) {
        return DecimalTypes.holding(DecimalTypes.greatest(type(0)).movePointRight(shift), scale);
    }

    @Override
    public Type asCast(Type type) {
        isCast = true;
        return type;
    }

    @Override
    public void tryOut(int argument, Runnable work) {
        try {
            work.run();
        } catch (BadRowException e) {
            throw Misuse.ofConstant(argument, e);
        }
    }

    @Override
    public void requireElements(int argument, Predicate<Kind> taken) {
        Type list = type(argument);
        if (list.kind() == Kind.ARRAY
                && list.element().kind() != Kind.JSON
                && !taken.test(list.element().kind())) {
            throw Misuse.ofCall(
                    name + " does not take the elements of " + typeWords.apply(arguments.get(0)),
                    "convert them first, as in list.map(e, string(e))");
        }
    }

    @Override
    public Misuse mistake(int argument, String problem, String hint) {
        return new Misuse(argument, problem, hint);
    }
}
