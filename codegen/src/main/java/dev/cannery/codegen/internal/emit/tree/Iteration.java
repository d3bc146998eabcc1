package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.internal.function.Containers;
import java.util.List;
import java.util.function.Consumer;

/** An array's elements or a map's keys, ready to be looped over: as a cell, or as a list. */
record Iteration(Value container, Type element) {
    static Iteration of(StepCode out, Value value) {
        Type type = value.type();
        Type element =
                switch (type.kind()) {
                    case ARRAY -> type.element();
                    case MAP -> type.key();
                    case STRUCT -> Type.STRING.notNull();
                    default -> Type.JSON;
                };
        if (type.kind() == Kind.ARRAY || (type.kind() == Kind.MAP && value.form() == Representation.CELL)) {
            return new Iteration(out.settle(value), element);
        }
        CodeBlock list = Syntax.call(Containers.class, "range", RepresentationCode.object(value));
        return new Iteration(out.pin("range", value.derive(Type.array(element), Representation.OBJECT, list)), element);
    }

    CodeBlock isNull() {
        return container.isNull();
    }

    CodeBlock size() {
        return Syntax.method(container.code(), "size");
    }

    /** Where the range is not null, runs the body, which is given the index, for each element while a condition holds. */
    void loop(StepCode out, Expression.Local local, CodeBlock condition, Consumer<CodeBlock> body) {
        CodeBlock index = CodeBlock.of("$L", out.name("i"));
        out.add(new Line.Declaration(TypeName.INT, index.toString(), CodeBlock.of("0")));
        Lines lines = out.capture(() -> {
            CodeBlock at = Syntax.method(container.code(), container.type().kind() == Kind.MAP ? "key" : "get", index);
            out.bind(
                    local,
                    container.form() == Representation.CELL
                            ? RepresentationCode.fromCell(out, local.name(), element, at, Syntax.FALSE)
                            : RepresentationCode.fromObject(out, local.name(), element, at, Syntax.FALSE));
            body.accept(index);
        });
        CodeBlock goesOn = Syntax.and(List.of(condition, CodeBlock.of("$L < $L", index, size())));
        out.add(new Line.Loop(CodeBlock.of("for (; $L; $L++)", goesOn, index), false, lines));
    }
}
