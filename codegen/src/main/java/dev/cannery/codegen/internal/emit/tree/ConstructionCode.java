package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.internal.function.Containers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Emits new arrays, maps and structs. One that holds only constants is made once. */
final class ConstructionCode {
    private ConstructionCode() {}

    static Value emit(StepCode out, Expression expression) {
        Type type = expression.type().notNull();
        Optional<Object> constant = constant(expression, type);
        if (constant.isPresent()) {
            return ConstantCode.of(out, type, constant.get());
        }
        String list = newList(out);
        for (Part part : parts(expression, type)) {
            out.line("$L.add($L)", list, RepresentationCode.objectOrNull(out.value(part.value(), part.type())));
        }
        CodeBlock made = expression instanceof Expression.ArrayOf
                ? CodeBlock.of("$L", list)
                : Syntax.call(Containers.class, "map", list);
        return out.pin(
                type.kind().name().toLowerCase(Locale.ROOT),
                Value.computed(type, Representation.OBJECT, made, Syntax.FALSE));
    }

    static String newList(StepCode out) {
        String name = out.name("list");
        out.add(new Line.Declaration(
                ParameterizedTypeName.get(List.class, Object.class),
                name,
                CodeBlock.of("new $T<>()", ArrayList.class)));
        return name;
    }

    private record Part(Expression value, Type type) {}

    /** An array's elements; or keys and values, taking turns. */
    private static List<Part> parts(Expression expression, Type type) {
        List<Part> parts = new ArrayList<>();
        boolean dynamic = type.kind() == Kind.JSON;
        if (expression instanceof Expression.ArrayOf array) {
            array.elements().forEach(element -> parts.add(new Part(element, dynamic ? Type.JSON : type.element())));
        } else if (expression instanceof Expression.MapOf map) {
            for (int i = 0; i < map.keys().size(); i++) {
                parts.add(new Part(
                        map.keys().get(i), dynamic ? Type.JSON : type.key().nullable()));
                parts.add(new Part(map.values().get(i), dynamic ? Type.JSON : type.value()));
            }
        } else {
            for (Column field : type.fields()) {
                Expression value = ((Expression.StructOf) expression).values().get(parts.size() / 2);
                parts.add(new Part(Expressions.literal(field.name()), Type.STRING));
                parts.add(new Part(value, field.type()));
            }
        }
        return parts;
    }

    /** The value as one of a type, if it is made of literals that need no conversion. */
    private static Optional<Object> constant(Expression expression, Type type) {
        if (expression instanceof Expression.Literal literal) {
            boolean unchanged = type.kind() == Kind.JSON
                    || type.nullable().equals(literal.type().nullable());
            return unchanged ? Optional.ofNullable(literal.value()) : Optional.empty();
        }
        boolean made = expression instanceof Expression.ArrayOf
                || expression instanceof Expression.MapOf
                || expression instanceof Expression.StructOf;
        if (!made
                || (type.kind() != Kind.JSON && type.kind() != expression.type().kind())) {
            return Optional.empty();
        }
        List<@Nullable Object> values = new ArrayList<>();
        for (Part part :
                parts(expression, type.kind() == Kind.JSON || type.kind() == Kind.STRUCT ? expression.type() : type)) {
            Optional<Object> value = constant(part.value(), part.type());
            if (value.isEmpty()
                    && !(Expressions.isNull(part.value()) && part.type().isNullable())) {
                return Optional.empty();
            }
            values.add(value.orElse(null));
        }
        try {
            boolean converts = type.kind() == Kind.STRUCT
                    && !type.nullable().equals(expression.type().nullable());
            return converts
                    ? Optional.empty()
                    : Optional.of(expression instanceof Expression.ArrayOf ? values : Containers.map(values));
        } catch (BadRowException failsOnEachRow) {
            return Optional.empty();
        }
    }
}
