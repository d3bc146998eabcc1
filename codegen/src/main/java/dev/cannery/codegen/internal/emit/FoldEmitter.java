package dev.cannery.codegen.internal.emit;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.run.TransformContext;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Aggregation;
import dev.cannery.internal.graph.Derivation;
import dev.cannery.internal.operator.Fold;
import dev.cannery.internal.operator.StateValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the runtime of an {@code aggregate}: a {@link Fold} that knows the layout of its state and the types of its cells. */
final class FoldEmitter {
    /** Keeps methods far below the size at which the JIT gives up. */
    private static final int CALLS_PER_METHOD = 32;

    private final JavaNames names = new JavaNames("context", "state", "at", "values", "add", "finish");
    private final TypeSpec.Builder type;
    private final int references;
    private int nextReference;
    private int size;

    /** Each call's part of the constructor, of {@code add} and of {@code finish}. */
    private final List<CodeBlock> setUps = new ArrayList<>(), adds = new ArrayList<>(), finishes = new ArrayList<>();

    private FoldEmitter(String name, Aggregation aggregation) {
        this.type = TypeSpec.classBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(Fold.class);
        this.references = (int) aggregation.calls().stream()
                .filter(AccumulatorCode::needsReference)
                .count();
        this.size = references * StateValues.REFERENCE;
    }

    static TypeSpec emit(String name, Aggregation aggregation) {
        FoldEmitter emitter = new FoldEmitter(name, aggregation);
        for (Aggregation.Call call : aggregation.calls()) {
            CallScope scope = emitter.new CallScope(call);
            AccumulatorCode code = AccumulatorCode.of(call, scope);
            emitter.setUps.add(scope.setUp.build());
            emitter.adds.add(code.add());
            emitter.finishes.add(code.finish());
        }
        return emitter.build();
    }

    private TypeSpec build() {
        List<ParameterSpec> context =
                List.of(ParameterSpec.builder(TransformContext.class, "context").build());
        List<ParameterSpec> state = List.of(
                ParameterSpec.builder(byte[].class, "state").build(),
                ParameterSpec.builder(int.class, "at").build(),
                ParameterSpec.builder(StateValues.class, "values").build());
        type.addMethod(MethodSpec.constructorBuilder()
                .addParameters(context)
                .addStatement("super(context, $L, $L)", references, size)
                .addCode(body("set up", context, setUps))
                .build());
        for (String method : List.of("add", "finish")) {
            type.addMethod(MethodSpec.methodBuilder(method)
                    .addAnnotation(Override.class)
                    .addModifiers(Modifier.PROTECTED)
                    .addParameters(state)
                    .addCode(body(method, state, method.equals("add") ? adds : finishes))
                    .build());
        }
        return type.build();
    }

    /** The parts in a row; or if they are many, calls of methods that have some each. */
    private CodeBlock body(String words, List<ParameterSpec> parameters, List<CodeBlock> parts) {
        if (parts.size() <= CALLS_PER_METHOD) {
            return CodeBlock.join(parts, "");
        }
        CodeBlock.Builder calls = CodeBlock.builder();
        for (int from = 0; from < parts.size(); from += CALLS_PER_METHOD) {
            MethodSpec method = MethodSpec.methodBuilder(names.member(words + " some"))
                    .addModifiers(Modifier.PRIVATE)
                    .addParameters(parameters)
                    .addCode(CodeBlock.join(parts.subList(from, Math.min(parts.size(), from + CALLS_PER_METHOD)), ""))
                    .build();
            type.addMethod(method);
            calls.addStatement(
                    "$N($L)",
                    method,
                    parameters.stream().map(ParameterSpec::name).collect(joining(", ")));
        }
        return calls.build();
    }

    /** Gives one call its fields, each when it is first asked for. */
    private final class CallScope implements AccumulatorCode.Scope {
        final CodeBlock.Builder setUp = CodeBlock.builder();
        private final Aggregation.Call call;
        private final Map<String, CodeBlock> fields = new HashMap<>();

        CallScope(Aggregation.Call call) {
            this.call = call;
        }

        @Override
        public int bytes(int count) {
            size += count;
            return size - count;
        }

        @Override
        public int reference() {
            return nextReference++ * StateValues.REFERENCE;
        }

        @Override
        public CodeBlock argument() {
            return cell("argument", "context.input()", call.argument().orElseThrow());
        }

        @Override
        public CodeBlock result() {
            return cell("result", "context.output().row()", call.result());
        }

        @Override
        public CodeBlock helper(Class<?> helper, CodeBlock arguments) {
            return field("values", helper, CodeBlock.of("new $T($L)", helper, arguments));
        }

        private CodeBlock cell(String role, String row, Column column) {
            Class<?> holder = Cell.of(column.type()).getClass();
            return field(
                    role,
                    holder,
                    CodeBlock.of(
                            "$T.cell($L, $L, $T.class)", Derivation.class, row, Literals.text(column.name()), holder));
        }

        private CodeBlock field(String role, Class<?> holder, CodeBlock value) {
            return fields.computeIfAbsent(role, unused -> {
                String field = names.member(call.result().name().toLowerCase(Locale.ROOT) + " " + role);
                type.addField(holder, field, Modifier.PRIVATE);
                setUp.addStatement("$N = $L", field, value);
                return CodeBlock.of("$N", field);
            });
        }
    }
}
