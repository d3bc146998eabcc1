package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Construction;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.codegen.internal.plan.Port;
import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.graph.Derivation;
import dev.cannery.internal.graph.Ordered;
import dev.cannery.internal.graph.Ports;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The static methods of a pipeline's class that describe its tables and rows, each written once however often used. */
final class Declarations {
    /** A column takes some 20 bytes of a method's 65,535, and a nested one more. */
    private static final int COLUMNS_PER_METHOD = 500;

    private final TypeSpec.Builder type;
    private final JavaNames names;
    private final boolean needsLineage;
    private final Map<Schema, String> schemas = new HashMap<>();

    Declarations(TypeSpec.Builder type, JavaNames names, boolean needsLineage) {
        this.type = type;
        this.names = names;
        this.needsLineage = needsLineage;
    }

    CodeBlock table(Table table, String words) {
        CodeBlock name = Literals.text(table.name());
        CodeBlock schema = schema(table.schema(), words);
        CodeBlock whole = table.key().isEmpty() && !table.changes() && table.bounded()
                ? CodeBlock.of("new $T($L, $L)", Table.class, name, schema)
                : CodeBlock.of(
                        "new $T($L, $L, $L, $L, $L)",
                        Table.class,
                        name,
                        schema,
                        Literals.of(table.key()),
                        table.changes(),
                        table.bounded());
        return table.incremental() ? CodeBlock.of("$L.withIncremental(true)", whole) : whole;
    }

    CodeBlock tables(List<Edge> flows) {
        return list(flows.stream().map(flow -> table(flow.table(), flow.node())));
    }

    static CodeBlock list(Stream<CodeBlock> items) {
        return CodeBlock.of("$T.of($L)", List.class, items.collect(CodeBlock.joining(",$W")));
    }

    private CodeBlock schema(Schema schema, String words) {
        String name = schemas.get(schema);
        if (name == null) {
            CodeBlock value = Literals.of(schema);
            if (schema.size() > COLUMNS_PER_METHOD) {
                Schema head = Schema.of(schema.columns().subList(0, COLUMNS_PER_METHOD));
                Schema rest = Schema.of(schema.columns().subList(COLUMNS_PER_METHOD, schema.size()));
                value = CodeBlock.of("$T.concat($L, $L)", Ordered.class, schema(head, words), schema(rest, words));
            }
            name = names.member(words + " schema");
            schemas.put(schema, name);
            type.addMethod(
                    method(name, Schema.class).addCode("return $L;\n", value).build());
        }
        return CodeBlock.of("$N()", name);
    }

    /** A runtime's class, and then its {@link #maker}. */
    CodeBlock runtime(Construction construction, String words) {
        return CodeBlock.of("$T.class,$W$L", ClassName.bestGuess(construction.runtime()), maker(construction, words));
    }

    /** A lambda that constructs a runtime. */
    CodeBlock maker(Construction construction, String words) {
        CodeBlock.Builder code =
                CodeBlock.builder().add("run -> new $T(run", ClassName.bestGuess(construction.runtime()));
        for (Object argument : construction.arguments()) {
            code.add(
                    ",$W$L",
                    argument instanceof Table table
                            ? table(table, words)
                            : argument instanceof Schema schema ? schema(schema, words) : Literals.of(argument));
        }
        return code.add(")").build();
    }

    /** A call of a method that gives a hosted step's {@link Ports}. */
    CodeBlock ports(Step.Hosted step, ClassName owner) {
        Stream<CodeBlock> outputs = step.ports().stream()
                .map(port -> CodeBlock.of(
                        "new $T($L, $L, $L)",
                        Ports.Out.class,
                        Literals.text(port.name()),
                        port.base(),
                        derivation(step, port)
                                .map(method -> CodeBlock.of("$T::$N", owner, method))
                                .orElse(CodeBlock.of("$T.identity()", UnaryOperator.class))));
        String name = names.member(step.node() + " ports");
        type.addMethod(method(name, Ports.class)
                .addCode(
                        "return new $T($L, $L,$W$L,$W$L);\n",
                        Ports.class,
                        Literals.of(step.factory().lineage()),
                        needsLineage,
                        Literals.of(step.intake()),
                        list(outputs))
                .build());
        return CodeBlock.of("$N()", name);
    }

    /** The name of a method that makes a port's row from its input's, unless the two are the same. */
    Optional<String> derivation(Step.Transforming step, Port port) {
        Schema base = step.inputs().get(port.base()).table().schema();
        Schema schema = port.flow().table().schema();
        CodeBlock.Builder code = CodeBlock.builder().addStatement("$1T row = new $1T(input)", Derivation.class);
        int index = 0;
        while (index < schema.size()) {
            int run = keptFrom(index, port, base);
            CodeBlock name = Literals.text(schema.column(index).name());
            if (run == schema.size() && run == base.size()) {
                return Optional.empty();
            } else if (run > 1) {
                code.addStatement(
                        "row.keep($L, $L)",
                        name,
                        Literals.text(schema.column(index + run - 1).name()));
            } else if (run == 1) {
                code.addStatement("row.keep($L)", name);
            } else if (port.columns().get(index) instanceof Port.Carried carried) {
                code.addStatement("row.rename($L, $L)", Literals.text(carried.from()), name);
            } else {
                code.addStatement("row.add($L)", Literals.of(schema.column(index)));
            }
            index += Math.max(run, 1);
        }
        String name = names.member(step.node() + " " + step.factory().key() + " " + port.name() + " row");
        type.addMethod(method(name, Row.class)
                .addParameter(Row.class, "input")
                .addCode(code.build())
                .addStatement("return row.row()")
                .build());
        return Optional.of(name);
    }

    /** How many columns from this one on keep their names, and are neighbours in the input too. */
    private static int keptFrom(int index, Port port, Schema base) {
        Schema schema = port.flow().table().schema();
        int first = base.indexOf(schema.column(index).name());
        int run = 0;
        while (index + run < schema.size()
                && port.columns().get(index + run) instanceof Port.Carried carried
                && carried.from().equals(schema.column(index + run).name())
                && base.indexOf(carried.from()) == first + run) {
            run++;
        }
        return run;
    }

    private static MethodSpec.Builder method(String name, Class<?> returns) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(returns);
    }
}
