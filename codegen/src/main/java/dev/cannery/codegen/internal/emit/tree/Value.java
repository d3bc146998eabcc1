package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value as Java expressions that neither fail nor change anything, so that they may be evaluated late, or not at all.
 *
 * @param code the value; unless it is {@link Trait#FALSE_IF_NULL}, it may be evaluated only where it is not null
 * @param constant the value, if the build knows it and it is not null
 */
record Value(
        Type type,
        Representation form,
        CodeBlock code,
        CodeBlock isNull,
        Trait trait,
        @Nullable Object constant) {
    /** What else is known of the code. */
    enum Trait {
        NONE,
        /** It is cheap to repeat, and gives the same for as long as it is in scope. */
        SETTLED,
        /** It is a boolean that can be evaluated on null too, and is false then. */
        FALSE_IF_NULL
    }

    static Value computed(Type type, Representation form, CodeBlock code, CodeBlock isNull) {
        return new Value(type, form, code, isNull, Trait.NONE, null);
    }

    static Value settled(Type type, Representation form, CodeBlock code, CodeBlock isNull) {
        return new Value(type, form, code, isNull, Trait.SETTLED, null);
    }

    static Value inCell(Type type, CodeBlock cell) {
        return settled(
                type, Representation.CELL, cell, type.isNullable() ? Syntax.method(cell, "isNull") : Syntax.FALSE);
    }

    static Value condition(CodeBlock code, CodeBlock isNull) {
        return computed(
                Type.BOOLEAN.withNullable(!isNull.equals(Syntax.FALSE)), Representation.PRIMITIVE, code, isNull);
    }

    /** A condition whose code can be evaluated on null too, and is false then. */
    static Value falseIfNull(CodeBlock code, CodeBlock isNull) {
        return new Value(
                condition(code, isNull).type(), Representation.PRIMITIVE, code, isNull, Trait.FALSE_IF_NULL, null);
    }

    static Value nullOf(Type type, Representation form) {
        CodeBlock blank = form.blank(type);
        return settled(
                type,
                form,
                form == Representation.PRIMITIVE ? blank : Syntax.cast(form.javaType(type), blank),
                Syntax.TRUE);
    }

    static CodeBlock anyNull(List<Value> values) {
        return Syntax.or(values.stream().map(Value::isNull).toList());
    }

    boolean mayBeNull() {
        return !isNull.equals(Syntax.FALSE);
    }

    /** Whether it is just what a cell holds, null included. */
    boolean isWholeCell() {
        return form == Representation.CELL && isNull.equals(Syntax.method(code, "isNull"));
    }

    boolean isAlwaysNull() {
        return isNull.equals(Syntax.TRUE);
    }

    Value withType(Type newType) {
        return new Value(newType, form, code, isNull, trait, constant);
    }

    /** The value where it is known not to be null. */
    Value present() {
        return new Value(type.notNull(), form, code, Syntax.FALSE, trait, constant);
    }

    /** A value that is null when this one is. */
    Value derive(Type newType, Representation newForm, CodeBlock newCode) {
        return computed(newType, newForm, newCode, isNull);
    }

    /** For a primitive boolean, the test that it is not null and has this truth. */
    CodeBlock is(boolean truth) {
        if (truth && trait == Trait.FALSE_IF_NULL) {
            return code;
        }
        return Syntax.and(List.of(Syntax.not(isNull), truth ? code : Syntax.not(code)));
    }

    /** For an object or a cell, the reference, which is Java's null if the value is null. */
    CodeBlock orNull() {
        return isNull.equals(CodeBlock.of("$L == null", code))
                ? code
                : Syntax.choose(isNull, CodeBlock.of("null"), code);
    }

    int weight() {
        return constant != null ? 0 : Syntax.weight(code) + Syntax.weight(isNull);
    }
}
