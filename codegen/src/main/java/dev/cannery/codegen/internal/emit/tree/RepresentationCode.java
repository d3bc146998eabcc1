package dev.cannery.codegen.internal.emit.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.internal.function.Conversions;
import dev.cannery.internal.function.Decimals;
import dev.cannery.internal.function.DynamicJson;
import dev.cannery.internal.function.UnsignedIntegers;
import dev.cannery.internal.function.Values;
import dev.cannery.internal.value.Cells;
import java.math.BigDecimal;
import java.util.List;

/** Moves a value from one form to another. */
final class RepresentationCode {
    private RepresentationCode() {}

    static Value as(StepCode out, Value value, Representation form) {
        if (value.form() == form) {
            return value;
        } else if (value.isAlwaysNull()) {
            return Value.nullOf(value.type(), form);
        }
        return switch (form) {
            case PRIMITIVE -> value.derive(value.type(), form, primitive(value));
            case OBJECT -> value.derive(value.type(), form, object(value));
            case CELL -> cell(out, value);
        };
    }

    /** The value as a primitive, if its type has that form. */
    static CodeBlock primitive(Value value) {
        Type type = value.type();
        boolean decimal = type.kind() == Kind.DECIMAL;
        return switch (value.form()) {
            case PRIMITIVE -> value.code();
            case CELL -> Syntax.method(value.code(), decimal ? "unscaled" : "get");
            case OBJECT ->
                decimal
                        ? Syntax.call(Decimals.class, "unscaled", value.code(), type.scale())
                        : Syntax.method(
                                value.code(),
                                Representation.PRIMITIVE.javaClass(type).getName() + "Value");
        };
    }

    static CodeBlock object(Value value) {
        Type type = value.type();
        CodeBlock code = value.code();
        if (value.form() == Representation.OBJECT) {
            return code;
        } else if (type.isUnsignedBigint()) {
            return Syntax.call(UnsignedIntegers.class, "box", primitive(value));
        }
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, FLOAT, DOUBLE ->
                Syntax.call(Representation.OBJECT.javaClass(type), "valueOf", primitive(value));
            case DECIMAL ->
                value.form() == Representation.CELL
                        ? Syntax.method(code, "get")
                        : Syntax.call(BigDecimal.class, "valueOf", code, type.scale());
            case STRING, BYTES, DATE, TIME -> Syntax.method(code, "get");
            case TIMESTAMP -> Syntax.method(code, "dateTime");
            case TIMESTAMP_TZ -> Syntax.method(code, "instant");
            case ARRAY -> Syntax.call(Values.class, "list", code);
            case MAP, STRUCT -> Syntax.call(Values.class, "map", code);
            case JSON -> Syntax.call(DynamicJson.class, "read", code);
        };
    }

    /** The value as an object, or Java's null. */
    static CodeBlock objectOrNull(Value value) {
        return value.isAlwaysNull()
                ? Value.nullOf(value.type(), Representation.OBJECT).code()
                : value.derive(value.type(), Representation.OBJECT, object(value))
                        .orNull();
    }

    /** Whether it is a cell already, or a constant that one can hold from the start. */
    static boolean isFreeAsCell(Value value) {
        Object constant = value.constant();
        return value.form() == Representation.CELL
                || (constant != null
                        && !value.type().kind().isNested()
                        && (!(constant instanceof String text)
                                || UTF_8.newEncoder().canEncode(text)));
    }

    private static Value cell(StepCode out, Value value) {
        Type type = value.type();
        if (isFreeAsCell(value)) {
            TypeName holder = Representation.CELL.javaType(type);
            CodeBlock made = Syntax.cast(
                    holder, Syntax.call(Cells.class, "holding", Literals.of(type.nullable()), object(value)));
            String name =
                    value.constant() instanceof String text && text.matches("[a-z]{2,20}") ? text + "Text" : "constant";
            return Value.inCell(type.notNull(), out.constant(name, holder, made));
        }
        CodeBlock cell = out.scratch("cell", type.nullable());
        store(out, value, cell);
        return Value.inCell(type.withNullable(value.mayBeNull()), cell);
    }

    /** Puts a value into a cell of its type. */
    static void store(StepCode out, Value value, CodeBlock cell) {
        Type type = value.type();
        out.branch(value.isNull(), () -> out.line("$L.setNull()", cell), () -> {
            if (Representation.lasting(type) == Representation.PRIMITIVE
                    && (value.form() != Representation.OBJECT || type.kind() != Kind.DECIMAL)) {
                String setter =
                        type.kind() == Kind.DECIMAL ? "setUnscaled" : type.isUnsignedBigint() ? "setUnsigned" : "set";
                out.line("$L.$L($L)", cell, setter, primitive(value));
            } else if (isFreeAsCell(value)) {
                out.line(
                        "$L.viewOf($L)",
                        cell,
                        as(out, value, Representation.CELL).code());
            } else if (type.kind().isNested()) {
                out.line("$T.store($L, $L)", Conversions.class, value.code(), cell);
            } else {
                out.line("$L.set($L)", cell, value.code());
            }
        });
    }

    /** Evaluates code that gives a {@code Cell}, unless {@code absent} holds. */
    static Value fromCell(StepCode out, String name, Type type, CodeBlock code, CodeBlock absent) {
        Value held = out.pin(
                name,
                Value.computed(
                        type, Representation.CELL, Syntax.cast(Representation.CELL.javaType(type), code), absent));
        CodeBlock isNull =
                Syntax.or(List.of(held.isNull(), Value.inCell(type, held.code()).isNull()));
        return Value.settled(type.withNullable(!isNull.equals(Syntax.FALSE)), Representation.CELL, held.code(), isNull);
    }

    /** Evaluates code that gives an {@code Object} of this type or null, unless {@code absent} holds. */
    static Value fromObject(StepCode out, String name, Type type, CodeBlock code, CodeBlock absent) {
        CodeBlock typed = type.kind() == Kind.JSON ? code : Syntax.cast(Representation.OBJECT.javaType(type), code);
        Value value = Value.computed(type, Representation.OBJECT, typed, absent);
        return Variable.declare(out, name, value, type.isNullable() || value.mayBeNull())
                .settled();
    }
}
