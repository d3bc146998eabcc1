package dev.cannery.codegen.internal.emit.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.Containers;
import dev.cannery.internal.function.JsonKeys;
import dev.cannery.internal.value.json.JsonCursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Emits what makes or looks into arrays, maps and structs. Looking into a cell allocates nothing. */
final class ContainerCode {
    private ContainerCode() {}

    static Value emit(StepCode out, Expression expression) {
        if (expression instanceof Expression.Field field) {
            return field(out, out.value(field.struct()), field.field());
        } else if (expression instanceof Expression.Index index) {
            return index(out, index);
        } else if (expression instanceof Expression.HasKey test) {
            return hasKey(out, out.value(test.map()), out.value(test.key()));
        } else if (expression instanceof Expression.Size size) {
            return size(out, out.value(size.value()));
        } else if (expression instanceof Expression.Collect collect) {
            return collect(out, collect);
        }
        return ConstructionCode.emit(out, expression);
    }

    private static Value field(StepCode out, Value given, Column field) {
        Value struct = out.settle(given);
        Type type = field.type();
        if (struct.form() == Representation.OBJECT) {
            return RepresentationCode.fromObject(
                    out,
                    field.name(),
                    type,
                    Syntax.method(struct.code(), "get", Literals.of(field.name())),
                    struct.isNull());
        }
        int position = Schema.of(struct.type().fields()).indexOf(field.name());
        CodeBlock part = Syntax.method(struct.code(), "field", position);
        CodeBlock isNull =
                Syntax.or(List.of(struct.isNull(), Value.inCell(type, part).isNull()));
        return Value.settled(
                type.withNullable(!isNull.equals(Syntax.FALSE)),
                Representation.CELL,
                Syntax.cast(Representation.CELL.javaType(type), part),
                isNull);
    }

    /** A run of constant keys into JSON is followed at once, if that is still text. */
    private static Value index(StepCode out, Expression.Index index) {
        Deque<Expression.Literal> keys = new ArrayDeque<>();
        Expression root = index;
        while (root instanceof Expression.Index step
                && step.container().type().kind() == Kind.JSON
                && step.key() instanceof Expression.Literal key
                && key.value() instanceof String name
                && UTF_8.newEncoder().canEncode(name)) {
            keys.push(key);
            root = step.container();
        }
        if (keys.isEmpty()) {
            return element(out, out.settle(out.value(index.container())), out.value(index.key()));
        }
        Value value = out.settle(out.value(root));
        if (value.form() == Representation.CELL && value.type().kind() == Kind.JSON && !value.isAlwaysNull()) {
            CodeBlock names =
                    Literals.of(keys.stream().map(Expression.Literal::value).toList());
            CodeBlock path = out.constant(
                    "keys", TypeName.get(JsonKeys.class), CodeBlock.of("new $T($L)", JsonKeys.class, names));
            CodeBlock found = Syntax.method(
                    path, "get", value.code(), out.scratch(JsonCursor.class, true), out.scratch("found", Type.JSON));
            return RepresentationCode.fromObject(out, "entry", Type.JSON, found, value.isNull());
        }
        for (Expression.Literal key : keys) {
            value = element(out, out.settle(value), out.value(key));
        }
        return value;
    }

    private static Value element(StepCode out, Value container, Value key) {
        Type type = container.type();
        Type part = type.kind() == Kind.ARRAY ? type.element() : type.kind() == Kind.MAP ? type.value() : Type.JSON;
        if (container.isAlwaysNull() || key.isAlwaysNull()) {
            return Value.nullOf(part.nullable(), Representation.lasting(part));
        }
        CodeBlock absent = Value.anyNull(List.of(container, key));
        if (type.kind() == Kind.ARRAY && isSigned(key.type())) {
            CodeBlock checked = Syntax.call(
                    Containers.class,
                    "checkIndex",
                    RepresentationCode.primitive(key),
                    Syntax.method(container.code(), "size"));
            CodeBlock element = Syntax.method(container.code(), "get", checked);
            return container.form() == Representation.CELL
                    ? RepresentationCode.fromCell(out, "element", part, element, absent)
                    : RepresentationCode.fromObject(out, "element", part, element, absent);
        } else if (isSearchable(container, key)) {
            return RepresentationCode.fromCell(
                    out,
                    "entry",
                    part,
                    Syntax.call(Containers.class, "value", container.code(), searchKey(out, key)),
                    absent);
        }
        return RepresentationCode.fromObject(
                out,
                "entry",
                part,
                Syntax.call(
                        Containers.class, "get", RepresentationCode.object(container), RepresentationCode.object(key)),
                absent);
    }

    private static Value hasKey(StepCode out, Value map, Value key) {
        CodeBlock isNull = Value.anyNull(List.of(map, key));
        if (isSearchable(map, key)) {
            return Value.condition(
                    CodeBlock.of("$T.indexOf($L, $L) >= 0", Containers.class, map.code(), searchKey(out, key)), isNull);
        }
        Value found = Value.condition(
                Syntax.call(
                        Containers.class, "contains", RepresentationCode.object(map), RepresentationCode.object(key)),
                isNull);
        return map.type().kind() == Kind.JSON ? out.pin("found", found) : found;
    }

    private static boolean isSearchable(Value map, Value key) {
        if (map.form() != Representation.CELL || map.type().kind() != Kind.MAP) {
            return false;
        }
        Type keys = map.type().key();
        return keys.kind() == Kind.STRING ? key.type().kind() == Kind.STRING : isSigned(keys) && isSigned(key.type());
    }

    private static boolean isSigned(Type type) {
        return type.kind() == Kind.INTEGER && !type.isUnsignedBigint();
    }

    private static CodeBlock searchKey(StepCode out, Value key) {
        return RepresentationCode.as(out, key, isSigned(key.type()) ? Representation.PRIMITIVE : Representation.CELL)
                .code();
    }

    private static Value size(StepCode out, Value value) {
        Kind kind = value.type().kind();
        Type type = Type.BIGINT.withNullable(value.mayBeNull());
        if (value.form() == Representation.CELL && kind != Kind.JSON) {
            String method = kind == Kind.STRING ? "codePoints" : kind == Kind.BYTES ? "length" : "size";
            return value.derive(
                    type, Representation.PRIMITIVE, Syntax.cast(long.class, Syntax.method(value.code(), method)));
        }
        Value size = value.derive(
                type,
                Representation.PRIMITIVE,
                Syntax.call(Containers.class, "size", RepresentationCode.object(value)));
        return kind == Kind.JSON ? out.pin("size", size) : size;
    }

    private static Value collect(StepCode out, Expression.Collect collect) {
        Iteration range = Iteration.of(out, out.value(collect.range()));
        String list = ConstructionCode.newList(out);
        out.when(
                Syntax.not(range.isNull()),
                () -> range.loop(
                        out,
                        collect.element(),
                        Syntax.TRUE,
                        index -> out.when(
                                LogicCode.truth(out, collect.filter()).is(true),
                                () -> out.line(
                                        "$L.add($L)",
                                        list,
                                        RepresentationCode.objectOrNull(out.value(collect.value()))))));
        return Value.settled(collect.type(), Representation.OBJECT, CodeBlock.of("$L", list), range.isNull());
    }
}
