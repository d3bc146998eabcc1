package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.DecimalTypes;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.Conversions;
import dev.cannery.internal.function.Decimals;
import dev.cannery.internal.function.UnsignedIntegers;
import dev.cannery.internal.function.Values;
import dev.cannery.internal.value.NearestDouble;
import dev.cannery.internal.value.TextBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** Moves a value from one type to another. What has no quick way goes through {@link Conversions}. */
final class ConversionCode {
    private ConversionCode() {}

    /** As {@link Expression.Cast} says. */
    static Value cast(StepCode out, Value value, Type to) {
        boolean parses = value.type().kind() == Kind.STRING && to.kind() == Kind.JSON;
        boolean floatToJson = value.type().kind() == Kind.FLOAT && to.kind() == Kind.JSON;
        return (parses || floatToJson) && !value.isAlwaysNull() ? throughCell(out, value, to) : convert(out, value, to);
    }

    static Value convert(StepCode out, Value value, Type to) {
        if (value.mayBeNull() && !to.isNullable()) {
            Value settled = out.settle(value);
            String reason = "expected " + to + ", but there is no value";
            out.when(
                    settled.isNull(),
                    () -> out.raise(CodeBlock.of("new $T($L)", BadRowException.class, Literals.of(reason))));
            return value.isAlwaysNull()
                    ? Value.nullOf(to, Representation.lasting(to)).present()
                    : convert(out, settled.present(), to);
        } else if (value.isAlwaysNull()) {
            return Value.nullOf(to, Representation.lasting(to));
        }
        Type from = value.type();
        if (holds(to.nullable(), from, value.form() == Representation.OBJECT)
                && (to.kind() != Kind.JSON || from.kind() == Kind.JSON)) {
            return value.withType(to);
        } else if (to.kind() == Kind.JSON) {
            CodeBlock object = Syntax.cast(Object.class, RepresentationCode.object(value));
            return new Value(to, Representation.OBJECT, object, value.isNull(), Value.Trait.NONE, value.constant());
        } else if (to.kind() == Kind.DOUBLE && from.kind().isNumber()) {
            return value.derive(to, Representation.PRIMITIVE, toDouble(value));
        } else if (to.kind() == Kind.DECIMAL
                && Casts.isExact(from)
                && fits(value, to)
                && (Representation.lasting(to) == Representation.PRIMITIVE
                        || value.constant() != null
                        || !suitsCell(value))) {
            return widenDecimal(value, to);
        } else if (to.kind().isNested() && holds(to.nullable(), from, true)) {
            return RepresentationCode.as(out, value, Representation.OBJECT).withType(to);
        } else if (value.form() == Representation.CELL && isTimestamp(from) && isTimestamp(to)) {
            return value.withType(to);
        }
        return throughCell(out, value, to);
    }

    private static boolean isTimestamp(Type type) {
        return Casts.isInstant(type) && type.kind() != Kind.DATE;
    }

    /** Whether every value of one type is, just as it is held, a value of the other. */
    private static boolean holds(Type to, Type from, boolean asObject) {
        if (from.isNullable() && !to.isNullable()) {
            return false;
        } else if (to.nullable().equals(from.nullable()) || (asObject && to.kind() == Kind.JSON)) {
            return true;
        } else if (from.kind() != to.kind()) {
            return from.kind() == Kind.FLOAT && to.kind() == Kind.DOUBLE;
        }
        return switch (to.kind()) {
            case INTEGER ->
                !to.isUnsignedBigint() && to.bits() > from.bits() && (from.isUnsigned() || !to.isUnsigned());
            case STRING -> to.length() == 0 || (from.length() != 0 && from.length() <= to.length());
            case ARRAY -> holds(to.element(), from.element(), asObject);
            case MAP -> holds(to.key(), from.key(), asObject) && holds(to.value(), from.value(), asObject);
            case STRUCT ->
                Schema.of(to.fields()).names().equals(Schema.of(from.fields()).names())
                        && IntStream.range(0, to.fields().size())
                                .allMatch(i -> holds(
                                        to.fields().get(i).type(),
                                        from.fields().get(i).type(),
                                        asObject));
            default -> false;
        };
    }

    /** The greatest magnitude of an integer or a decimal. */
    static BigDecimal greatest(Value value) {
        return value.constant() instanceof Number number
                ? new BigDecimal(number.toString()).abs()
                : DecimalTypes.greatest(value.type());
    }

    private static boolean fits(Value value, Type to) {
        return DecimalTypes.scale(value.type()) <= to.scale()
                && greatest(value).compareTo(DecimalTypes.greatest(to)) <= 0;
    }

    private static Value widenDecimal(Value value, Type to) {
        if (value.constant() instanceof Number number) {
            return ConstantCode.scalar(to.notNull(), new BigDecimal(number.toString()).setScale(to.scale()));
        } else if (Representation.lasting(to) == Representation.PRIMITIVE) {
            return value.derive(to, Representation.PRIMITIVE, digits(value, to.scale()));
        }
        return value.derive(to, Representation.OBJECT, Syntax.method(toBigDecimal(value), "setScale", to.scale()));
    }

    /** Whether a number is sure to fit a cell of its type. The scale of a plugin's {@code BigDecimal} may be any. */
    static boolean suitsCell(Value value) {
        return value.form() != Representation.OBJECT || value.constant() != null;
    }

    /** An integer or a decimal in a decimal's cell. */
    static CodeBlock decimalCell(StepCode out, Value value) {
        Type type = value.type().kind() == Kind.DECIMAL ? value.type() : DecimalTypes.holding(greatest(value), 0);
        return RepresentationCode.as(out, convert(out, value, type.nullable()), Representation.CELL)
                .code();
    }

    /** Whether an integer or a decimal is a signed {@code long}. */
    static boolean isCompact(Value value) {
        return Representation.lasting(value.type()) == Representation.PRIMITIVE
                && !value.type().isUnsignedBigint();
    }

    /** Whether its digits at a scale no less than its own always fit a {@code long}. */
    static boolean hasDigits(Value value, int scale) {
        return isCompact(value)
                && (scale == DecimalTypes.scale(value.type())
                        || (scale <= DecimalCell.COMPACT_PRECISION
                                && fitsLong(greatest(value).movePointRight(scale))));
    }

    static boolean fitsLong(BigDecimal magnitude) {
        return magnitude.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
    }

    static CodeBlock digits(Value value, int scale) {
        int shift = scale - DecimalTypes.scale(value.type());
        if (value.constant() instanceof Number number) {
            return Literals.of(
                    new BigDecimal(number.toString()).movePointRight(scale).longValueExact());
        }
        return shift == 0
                ? RepresentationCode.primitive(value)
                : Syntax.binary(RepresentationCode.primitive(value), "*", power(shift));
    }

    static CodeBlock power(int exponent) {
        return Literals.of(BigInteger.TEN.pow(exponent).longValueExact());
    }

    static CodeBlock toBigDecimal(Value value) {
        if (value.type().kind() == Kind.DECIMAL) {
            return RepresentationCode.object(value);
        }
        return value.type().isUnsignedBigint()
                ? CodeBlock.of("new $T($L)", BigDecimal.class, RepresentationCode.object(value))
                : Syntax.call(BigDecimal.class, "valueOf", RepresentationCode.primitive(value));
    }

    private static CodeBlock toDouble(Value value) {
        Type from = value.type();
        if (from.kind() == Kind.DECIMAL) {
            return isCompact(value)
                    ? Syntax.call(NearestDouble.class, "of", RepresentationCode.primitive(value), from.scale())
                    : Syntax.call(Decimals.class, "toDouble", value.code());
        }
        return from.isUnsignedBigint()
                ? Syntax.call(UnsignedIntegers.class, "toDouble", RepresentationCode.primitive(value))
                : Syntax.cast(double.class, RepresentationCode.primitive(value));
    }

    private static Value throughCell(StepCode out, Value value, Type to) {
        CodeBlock result = out.scratch("converted", to);
        out.branch(value.isNull(), () -> out.line("$L.setNull()", result), () -> {
            Value present = value.present();
            Type from = value.type();
            boolean rescales = Casts.isExact(from) && to.kind() == Kind.DECIMAL && isCompact(present);
            int shift = DecimalTypes.scale(from) - DecimalTypes.scale(to);
            if (from.kind() == Kind.INTEGER && to.kind() == Kind.INTEGER) {
                out.line(
                        "$L.$L($L)",
                        result,
                        from.isUnsignedBigint() ? "setUnsigned" : "set",
                        RepresentationCode.primitive(present));
            } else if (Casts.isFloating(from) && Casts.isFloating(to)) {
                out.line("$L.set($L)", result, RepresentationCode.primitive(present));
            } else if (rescales && shift > 0) {
                out.line(
                        "$L.setUnscaled($L)",
                        result,
                        Syntax.call(Decimals.class, "divide", RepresentationCode.primitive(present), power(shift)));
            } else if (rescales && hasDigits(present, to.scale())) {
                out.line("$L.setUnscaled($L)", result, digits(present, to.scale()));
            } else if (to.kind() == Kind.STRING
                    && from.kind() != Kind.STRING
                    && !from.kind().isNested()) {
                out.line(
                        "$T.print($L, $L, $L)",
                        Conversions.class,
                        ownCell(out, present),
                        result,
                        out.scratch(TextBuilder.class, false));
            } else if (present.form() == Representation.OBJECT && from.kind().isNested()) {
                out.line("$T.store($L, $L)", Conversions.class, present.code(), result);
            } else {
                out.line("$T.cast($L, $L)", Conversions.class, ownCell(out, present), result);
            }
        });
        return Value.inCell(to, result);
    }

    /** A cell of the value's very type: a timestamp's text shows whether it has a zone. */
    private static CodeBlock ownCell(StepCode out, Value value) {
        if (!isTimestamp(value.type()) || value.form() != Representation.CELL) {
            return RepresentationCode.as(out, value, Representation.CELL).code();
        }
        CodeBlock own = out.scratch("cell", value.type().nullable());
        out.line("$L.viewOf($L)", own, value.code());
        return own;
    }

    /** A dynamic value where one class is needed, with no conversion: any other kind is a bad row. */
    static Value expect(StepCode out, Value value, Type type) {
        if (value.isAlwaysNull()) {
            return Value.nullOf(type.nullable(), Representation.lasting(type));
        }
        CodeBlock checked = CodeBlock.of(
                "$T.expect($T.class, $L)",
                Values.class,
                Representation.OBJECT.javaClass(type),
                RepresentationCode.object(value));
        return out.pin("checked", value.derive(type, Representation.OBJECT, checked));
    }
}
