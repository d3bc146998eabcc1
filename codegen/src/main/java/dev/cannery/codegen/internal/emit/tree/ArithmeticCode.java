package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expression.Arithmetic.Operator;
import dev.cannery.internal.function.Decimals;
import dev.cannery.internal.function.Integers;
import dev.cannery.internal.function.UnsignedIntegers;
import dev.cannery.internal.function.WideDecimals;
import java.util.List;
import java.util.Locale;

/** Emits arithmetic, with a check only where the operands' types leave room for a failure. */
final class ArithmeticCode {
    private ArithmeticCode() {}

    static Value emit(StepCode out, Expression.Arithmetic arithmetic) {
        Type type = arithmetic.type();
        Operator operator = arithmetic.operator();
        Value left = operand(out, arithmetic.left(), type);
        Value right = operand(out, arithmetic.right(), type);
        if (left.isAlwaysNull() || right.isAlwaysNull()) {
            return Value.nullOf(type.nullable(), Representation.lasting(type));
        }
        CodeBlock isNull = Value.anyNull(List.of(left, right));
        if (type.kind() == Kind.DECIMAL) {
            return decimals(out, operator, left, right, type);
        } else if (Casts.isFloating(type) || (!type.isUnsignedBigint() && isSafe(operator, left, right))) {
            return Value.computed(
                    type,
                    Representation.PRIMITIVE,
                    Syntax.binary(
                            RepresentationCode.primitive(left), operator.symbol(), RepresentationCode.primitive(right)),
                    isNull);
        }
        CodeBlock checked = Syntax.call(
                type.isUnsignedBigint() ? UnsignedIntegers.class : Integers.class,
                method(operator),
                RepresentationCode.primitive(left),
                RepresentationCode.primitive(right));
        return out.pin(result(operator), Value.computed(type, Representation.PRIMITIVE, checked, isNull));
    }

    /** An integer keeps its own type where it can, since a narrow one cannot overflow. */
    private static Value operand(StepCode out, Expression operand, Type result) {
        Type type = operand.type();
        boolean keeps = result.kind() == Kind.DECIMAL
                ? Casts.isExact(type)
                : type.kind() == Kind.INTEGER
                        && result.kind() == Kind.INTEGER
                        && type.isUnsignedBigint() == result.isUnsignedBigint();
        return keeps ? out.value(operand) : out.value(operand, result.nullable());
    }

    private static boolean isSafe(Operator operator, Value left, Value right) {
        return switch (operator) {
            case ADD, SUBTRACT ->
                ConversionCode.fitsLong(ConversionCode.greatest(left).add(ConversionCode.greatest(right)));
            case MULTIPLY ->
                ConversionCode.fitsLong(ConversionCode.greatest(left).multiply(ConversionCode.greatest(right)));
            case DIVIDE, REMAINDER -> right.constant() instanceof Long divisor && divisor > 0;
        };
    }

    private static Value decimals(StepCode out, Operator operator, Value left, Value right, Type type) {
        CodeBlock isNull = Value.anyNull(List.of(left, right));
        boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
        int rightScale = operator == Operator.MULTIPLY || operator == Operator.DIVIDE
                ? DecimalTypes.scale(right.type())
                : type.scale();
        int leftScale = operator == Operator.MULTIPLY
                ? DecimalTypes.scale(left.type())
                : type.scale() + (operator == Operator.DIVIDE ? rightScale : 0);
        if (Representation.lasting(type) == Representation.PRIMITIVE
                && ConversionCode.hasDigits(left, leftScale)
                && ConversionCode.hasDigits(right, rightScale)) {
            CodeBlock first = ConversionCode.digits(left, leftScale);
            CodeBlock second = ConversionCode.digits(right, rightScale);
            if (!divides) {
                return Value.computed(
                        type, Representation.PRIMITIVE, Syntax.binary(first, operator.symbol(), second), isNull);
            }
            CodeBlock code = Syntax.call(
                    operator == Operator.DIVIDE ? Decimals.class : Integers.class, method(operator), first, second);
            return out.pin(result(operator), Value.computed(type, Representation.PRIMITIVE, code, isNull));
        }
        if (ConversionCode.suitsCell(left) && ConversionCode.suitsCell(right)) {
            CodeBlock cell = out.scratch(result(operator), type.nullable());
            out.branch(
                    isNull,
                    () -> out.line("$L.clear()", cell),
                    () -> out.line(
                            "$L",
                            Syntax.call(
                                    WideDecimals.class,
                                    method(operator),
                                    ConversionCode.decimalCell(out, left.present()),
                                    ConversionCode.decimalCell(out, right.present()),
                                    cell)));
            return Value.inCell(type.withNullable(!isNull.equals(Syntax.FALSE)), cell);
        }
        return objects(out, operator, left, right, type);
    }

    private static Value objects(StepCode out, Operator operator, Value left, Value right, Type type) {
        CodeBlock isNull = Value.anyNull(List.of(left, right));
        boolean divides = operator == Operator.DIVIDE || operator == Operator.REMAINDER;
        CodeBlock first = ConversionCode.toBigDecimal(left);
        CodeBlock second = ConversionCode.toBigDecimal(right);
        CodeBlock code =
                switch (operator) {
                    case ADD, SUBTRACT, MULTIPLY -> Syntax.method(first, method(operator), second);
                    case DIVIDE -> Syntax.call(Decimals.class, "divide", first, second, type.scale());
                    case REMAINDER -> Syntax.call(Decimals.class, "remainder", first, second);
                };
        boolean capped = type.precision() == Type.MAX_PRECISION;
        Value value = Value.computed(
                type, Representation.OBJECT, capped ? Syntax.call(Decimals.class, "bounded", code) : code, isNull);
        return capped || divides ? out.pin(result(operator), value) : value;
    }

    private static String method(Operator operator) {
        return operator.name().toLowerCase(Locale.ROOT);
    }

    private static String result(Operator operator) {
        return switch (operator) {
            case ADD -> "sum";
            case SUBTRACT -> "difference";
            case MULTIPLY -> "product";
            case DIVIDE -> "quotient";
            case REMAINDER -> "remainder";
        };
    }
}
