package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.CelConversions;
import dev.cel.common.ast.CelExpr;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Lowers {@code int()}, {@code string()} and their kin. */
final class Converters {
    private Converters() {}

    /**
     * The conversion to the type of this name.
     *
     * @param method its method in {@link CelConversions}
     * @param sources the names of the types that it takes, with spaces between them
     */
    static CelForm form(String name, String parameters, String method, String sources) {
        return new CelForm(
                name,
                name + parameters,
                (cel, node, values) -> values.size() == 1
                        ? lower(cel, node, name, method, List.of(sources.split(" ")), values.get(0))
                        : Optional.empty());
    }

    private static Optional<Expression> lower(
            CelLowering lowering, CelExpr node, String name, String method, List<String> sources, Expression value) {
        String source = CelTypes.name(value);
        Type type = value.type();
        if (source.equals(name)) {
            return Optional.of(CelTypes.as(value, name.equals("double") ? Type.DOUBLE : CelTypes.computed(type)));
        } else if (!CelTypes.isDynamic(value) && !sources.contains(source)) {
            return Optional.empty();
        } else if ((type.kind().isNumber() && name.equals("double"))
                || ((type.kind().isNumber() || type.kind() == Kind.BOOLEAN) && name.equals("string"))) {
            return Optional.of(CelTypes.as(value, name.equals("double") ? Type.DOUBLE : Type.STRING));
        } else if (type.kind() == Kind.INTEGER && !name.equals("decimal")) {
            return Optional.of(CelTypes.as(value, name.equals("int") ? Type.BIGINT : Type.BIGINT_UNSIGNED));
        }
        return Optional.of(
                name.equals("decimal")
                        ? decimal(lowering, node, value)
                        : Overloads.call(CelConversions.class, method, value));
    }

    private static Expression decimal(CelLowering lowering, CelExpr node, Expression given) {
        Expression value = lowering.numbers().exact(given).orElse(given);
        if (value instanceof Expression.Literal literal && literal.value() != null) {
            try {
                BigDecimal number = CelConversions.toDecimal(literal.value());
                if (number.scale() <= Type.MAX_PRECISION) {
                    return Expressions.literal(number);
                }
                throw new BadRowException("a decimal has at most " + Type.MAX_PRECISION + " places");
            } catch (BadRowException e) {
                throw lowering.mistake(node, String.valueOf(e.getMessage()), "write its digits, as in decimal('1.50')");
            }
        } else if (value.type().kind() == Kind.INTEGER || value.type().kind() == Kind.DECIMAL) {
            return CelTypes.as(
                    value, DecimalTypes.holding(DecimalTypes.greatest(value), DecimalTypes.scale(value.type())));
        }
        // Its scale is known only at run time.
        return Overloads.returning(Type.JSON, Overloads.call(CelConversions.class, "toDecimal", value));
    }
}
