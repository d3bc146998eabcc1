package dev.cannery.codegen.internal.check.cel;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.internal.function.CelConversions;
import dev.cannery.internal.function.Values;
import dev.cel.common.ast.CelExpr;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lowers {@code int()}, {@code string()} and their kin. */
final class Converters {
    /** For each conversion, its method in {@link CelConversions} and the types that it takes. */
    private static final Map<String, Conversion> ALL = Map.of(
            "int", new Conversion("toInt", "uint", "double", "decimal", "string", "timestamp"),
            "uint", new Conversion("toUint", "int", "double", "decimal", "string"),
            "double", new Conversion("toDouble", "int", "uint", "decimal", "string"),
            "decimal", new Conversion("toDecimal", "int", "uint", "double", "string"),
            "bool", new Conversion("toBool", "string"),
            "bytes", new Conversion("toBytes", "string"),
            "string",
                    new Conversion(
                            "toText",
                            "int",
                            "uint",
                            "double",
                            "decimal",
                            "bool",
                            "bytes",
                            "timestamp",
                            "duration",
                            "time"));

    private record Conversion(String method, List<String> sources) {
        Conversion(String method, String... sources) {
            this(method, List.of(sources));
        }
    }

    private Converters() {}

    /** Empty if the value cannot be converted so. */
    static Optional<Expression> lower(CelLowering lowering, CelExpr node, String name, Expression value) {
        Conversion conversion = ALL.get(name);
        String source = CelTypes.name(value);
        Type type = value.type();
        if (source.equals(name)) {
            return Optional.of(CelTypes.as(value, name.equals("double") ? Type.DOUBLE : CelTypes.computed(type)));
        } else if (conversion == null
                || !(CelTypes.isDynamic(value) || conversion.sources().contains(source))) {
            return Optional.empty();
        } else if (type.kind().isNumber() && (name.equals("double") || name.equals("string"))) {
            return Optional.of(CelTypes.as(value, name.equals("double") ? Type.DOUBLE : Type.STRING));
        } else if (type.kind() == Kind.INTEGER && !name.equals("decimal")) {
            return Optional.of(CelTypes.as(value, name.equals("int") ? Type.BIGINT : Type.BIGINT_UNSIGNED));
        }
        return Optional.of(
                name.equals("decimal")
                        ? decimal(lowering, node, value)
                        : Overloads.call(CelConversions.class, conversion.method(), argument(value)));
    }

    /** Only a double has an overload of its own, to which no other number may be widened. */
    private static Expression argument(Expression value) {
        return Casts.isFloating(value.type()) ? value : Overloads.call(Values.class, "dynamic", value);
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
