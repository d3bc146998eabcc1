package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Call;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.Lists;
import java.lang.reflect.Method;
import java.util.List;

/** What a library function's signature cannot say: a list's elements, and a decimal's digits. */
final class ResultTypes {
    private ResultTypes() {}

    static Type of(Call call) {
        Method method = call.function().method();
        Type first = call.arguments().get(0).type();
        if (call.type().kind() == Kind.DECIMAL && (first.kind() == Kind.DECIMAL || first.kind() == Kind.INTEGER)) {
            return method.getName().equals("abs") ? first : DecimalTypes.holding(DecimalTypes.greatest(first), 0);
        } else if (method.getDeclaringClass() == Lists.class && first.kind() == Kind.ARRAY) {
            return method.getName().equals("flatten") ? flattened(first, call.arguments()) : first;
        }
        return call.type();
    }

    /** Whether the function can do its work on the elements of its list. */
    static boolean takesElements(Call call) {
        Type list = call.arguments()
                .get(call.function().method().getName().equals("sortBy") ? 1 : 0)
                .type();
        if (list.kind() != Kind.ARRAY || list.element().kind() == Kind.JSON) {
            return true;
        }
        return switch (call.function().method().getName()) {
            case "join" -> list.element().kind() == Kind.STRING;
            case "sort", "sortBy" -> !list.element().kind().isNested();
            default -> true;
        };
    }

    private static Type flattened(Type list, List<Expression> arguments) {
        Expression given = arguments.size() == 1 ? Expressions.literal(1) : arguments.get(1);
        if (!(given instanceof Expression.Literal literal && literal.value() instanceof Long depth)) {
            return Type.array(Type.JSON);
        }
        Type element = list.element();
        for (long level = 0; level < depth && element.kind() == Kind.ARRAY; level++) {
            element = element.element().nullable();
        }
        return Type.array(element);
    }
}
