package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Type;
import org.jspecify.annotations.Nullable;

/** A Java variable. One that is not an object has a second one, its {@code flag}, if it may be null. */
record Variable(
        Type type,
        Representation form,
        String name,
        @Nullable String flag) {
    /** Declares one that is null, or zero, until it is assigned. */
    static Variable declare(StepCode out, String suggestion, Type type, Representation form) {
        return declare(out, suggestion, Value.nullOf(type, form), type.isNullable());
    }

    static Variable declare(StepCode out, String suggestion, Value first, boolean nullable) {
        Type type = first.type();
        Representation form = first.form();
        String name = out.name(suggestion);
        Variable variable = new Variable(
                type.withNullable(nullable),
                form,
                name,
                nullable && form != Representation.OBJECT ? out.name(name + "IsNull") : null);
        if (variable.flag != null) {
            out.add(new Line.Declaration(TypeName.BOOLEAN, variable.flag, first.isNull()));
        }
        out.add(new Line.Declaration(form.javaType(type), name, variable.code(first, variable.flag)));
        return variable;
    }

    /** Assigns a value of the same form, which may read this variable. */
    void assign(StepCode out, Value given) {
        assignOnce(out, flag != null && given.mayBeNull() ? out.settle(given) : given);
    }

    /** Assigns a value of the same form that does not read this variable. */
    void assignOnce(StepCode out, Value value) {
        out.line("$L = $L", name, code(value, null));
        if (flag != null) {
            out.line("$L = $L", flag, value.isNull());
        }
    }

    private CodeBlock code(Value value, @Nullable String knownFlag) {
        if (value.isAlwaysNull()) {
            return form.blank(type);
        } else if (!value.mayBeNull() || value.trait() == Value.Trait.FALSE_IF_NULL) {
            return value.code();
        } else if (form == Representation.OBJECT) {
            return value.orNull();
        }
        return Syntax.choose(
                knownFlag == null ? value.isNull() : CodeBlock.of("$L", knownFlag), form.blank(type), value.code());
    }

    /** Its value, once nothing will assign it again. */
    Value settled() {
        CodeBlock isNull = flag != null
                ? CodeBlock.of("$L", flag)
                : type.isNullable() ? CodeBlock.of("$L == null", name) : Syntax.FALSE;
        return Value.settled(type, form, CodeBlock.of("$L", name), isNull);
    }

    Value current() {
        Value value = settled();
        return value.derive(type, form, value.code());
    }
}
