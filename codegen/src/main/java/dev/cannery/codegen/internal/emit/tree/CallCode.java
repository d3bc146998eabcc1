package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import dev.cannery.codegen.internal.plan.tree.ParameterType;
import dev.cannery.internal.function.Integers;
import dev.cannery.internal.function.Scratch;
import dev.cannery.internal.function.Values;
import dev.cannery.internal.value.Precompiled;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Emits a call, adapting arguments and result to the method's signature. */
final class CallCode {
    /** With more arguments than these, each goes into a variable first. */
    private static final int MOST_IN_LINE = 4;

    private CallCode() {}

    static Value emit(StepCode out, Expression.Call call) {
        JavaFunction function = call.function();
        ParameterType result = function.result();
        if (call.isMadeOnce()) {
            CodeBlock made = madeOnce(out, call);
            boolean dynamic = call.type().kind() == Kind.JSON;
            return Value.settled(
                    call.type(), Representation.OBJECT, dynamic ? Syntax.cast(Object.class, made) : made, Syntax.FALSE);
        }
        List<Value> required = new ArrayList<>();
        List<Object> arguments = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            ParameterType parameter = function.parameter(arguments.size());
            if (argument instanceof Expression.Call inner
                    && inner.isMadeOnce()
                    && inner.function().result().javaClass() == parameter.javaClass()) {
                arguments.add(madeOnce(out, inner));
                continue;
            }
            Value value = adapt(out, out.value(argument), parameter);
            value = call.arguments().size() > MOST_IN_LINE ? out.settle(value) : value;
            arguments.add(pass(out, value, parameter));
            if (!parameter.nullable()) {
                required.add(value);
            }
        }
        CodeBlock skipped = Value.anyNull(required);
        Method method = function.method();
        if (function.takesCellArray()) {
            List<Object> rest = arguments.subList(function.parameters().size() - 1, arguments.size());
            CodeBlock array = cellArray(out, rest);
            rest.clear();
            arguments.add(array);
        }
        if (function.fillsCell()) {
            CodeBlock cell = out.scratch(method.getName(), call.type().nullable());
            arguments.add(cell);
            function.scratch()
                    .forEach(scratch -> arguments.add(out.scratch(
                            scratch.getType(),
                            scratch.getAnnotation(Scratch.class).shared())));
            out.branch(
                    skipped, () -> out.line("$L.clear()", cell), () -> out.line("$L", invocation(method, arguments)));
            return Value.inCell(call.type().withNullable(result.nullable() || !skipped.equals(Syntax.FALSE)), cell);
        }
        function.scratch()
                .forEach(scratch -> arguments.add(out.scratch(
                        scratch.getType(), scratch.getAnnotation(Scratch.class).shared())));
        return result(out, call, invocation(method, arguments), skipped);
    }

    /** An array that is made once, and filled for each call. */
    private static CodeBlock cellArray(StepCode out, List<Object> cells) {
        CodeBlock array =
                out.field("values", TypeName.get(Cell[].class), CodeBlock.of("new $T[$L]", Cell.class, cells.size()));
        for (int i = 0; i < cells.size(); i++) {
            out.line("$L[$L] = $L", array, i, cells.get(i));
        }
        return array;
    }

    private static CodeBlock invocation(Method method, List<Object> arguments) {
        return Syntax.call(method.getDeclaringClass(), method.getName(), arguments.toArray());
    }

    private static CodeBlock madeOnce(StepCode out, Expression.Call call) {
        Method method = call.function().method();
        CodeBlock made;
        if (call.arguments().get(0) instanceof Expression.Param param) {
            CodeBlock key = Literals.of(param.name());
            made = Syntax.call(
                    Values.class,
                    "ofParam",
                    key,
                    Syntax.method(out.stage().context(), "param", key),
                    CodeBlock.of("$T::$N", method.getDeclaringClass(), method.getName()));
        } else {
            CodeBlock source =
                    Literals.of(((Expression.Literal) call.arguments().get(0)).value());
            made = Overloads.make(call) instanceof Precompiled pattern
                    ? CodeBlock.of("new $T($L, $L)", method.getReturnType(), source, Literals.of(pattern.table()))
                    : invocation(method, List.of(source));
        }
        String name = method.getReturnType().getSimpleName().toLowerCase(Locale.ROOT);
        return out.constant(name, TypeName.get(method.getGenericReturnType()), made);
    }

    /** The argument in the parameter's type and form. */
    private static Value adapt(StepCode out, Value argument, ParameterType parameter) {
        Class<?> taken = parameter.javaClass();
        Type type = parameter.typeFor(argument.type()).nullable();
        Value value = argument.type().kind() == Kind.JSON && type.kind() != Kind.JSON
                ? ConversionCode.expect(out, argument, type)
                : ConversionCode.convert(out, argument, type);
        return RepresentationCode.as(
                out,
                value,
                taken.isPrimitive()
                        ? Representation.PRIMITIVE
                        : Cell.class.isAssignableFrom(taken) ? Representation.CELL : Representation.OBJECT);
    }

    /** Code of the parameter's very Java type, so that Java chooses the same overload. */
    private static CodeBlock pass(StepCode out, Value value, ParameterType parameter) {
        Class<?> taken = parameter.javaClass();
        if (taken == int.class) {
            Value narrow = out.pin(
                    "narrow",
                    value.derive(
                            value.type(),
                            Representation.PRIMITIVE,
                            Syntax.call(Integers.class, "narrow", value.code())));
            return Syntax.cast(int.class, narrow.code());
        }
        Value given = value;
        if (value.form() == Representation.OBJECT && value.type().kind() == Kind.JSON && taken != Object.class) {
            CodeBlock checked = CodeBlock.of("$T.expect($T.class, $L)", Values.class, taken, value.code());
            given = out.pin("checked", value.derive(value.type(), Representation.OBJECT, checked));
        }
        CodeBlock code = parameter.nullable() && !given.isAlwaysNull() ? given.orNull() : given.code();
        if (parameter.javaType() instanceof ParameterizedType generic
                && !Stream.of(generic.getActualTypeArguments()).allMatch(WildcardType.class::isInstance)) {
            return CodeBlock.of("$T.<$T>proved($L)", Values.class, generic, code);
        }
        return taken == given.form().javaClass(given.type()) ? code : Syntax.cast(taken, code);
    }

    private static Value result(StepCode out, Expression.Call call, CodeBlock invocation, CodeBlock skipped) {
        JavaFunction function = call.function();
        ParameterType result = function.result();
        Class<?> given = result.javaClass();
        Type declared = result.type();
        boolean stated = declared.kind() == Kind.JSON
                || (declared.kind() == call.type().kind() && !given.isPrimitive())
                || (declared.kind() == Kind.MAP && call.type().kind() == Kind.STRUCT);
        Type type = stated ? call.type() : declared;
        Representation form = given.isPrimitive() ? Representation.PRIMITIVE : Representation.OBJECT;
        CodeBlock code = given == form.javaClass(type) ? invocation : Syntax.cast(form.javaType(type), invocation);
        Value value = Value.computed(type, form, code, skipped);
        if (result.nullable() || !function.isTotal() || function.isUnsteady()) {
            value = Variable.declare(out, function.method().getName(), value, result.nullable() || value.mayBeNull())
                    .settled();
        }
        return ConversionCode.convert(out, value, call.type().nullable());
    }
}
