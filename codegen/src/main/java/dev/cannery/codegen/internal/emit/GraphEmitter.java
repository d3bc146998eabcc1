package dev.cannery.codegen.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.cannery.codegen.internal.java.JavaNames;
import dev.cannery.codegen.internal.plan.Edge;
import dev.cannery.internal.graph.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * A pipeline's {@code wire} method. A large graph is wired in parts, each a nested class, since a method holds only
 * 65,535 bytes of code and a class as many constants.
 */
final class GraphEmitter {
    /** In the place of a mark, for a vertex that is no one node's. */
    static final CodeBlock UNMARKED = CodeBlock.of("");

    /** How many calls and flows make a part. Each takes some tens of bytes. */
    private static final int PART_SIZE = 400;

    /** Where a flow comes from: an output of the vertex of this number, which one part has in a variable. */
    private record Place(int part, String variable, int vertex, int output) {}

    private final JavaNames names;
    private final Map<Edge, Place> places = new HashMap<>();
    private final List<CodeBlock> fullParts = new ArrayList<>();
    private CodeBlock.Builder part = CodeBlock.builder();
    private int size;
    private int vertices;

    GraphEmitter(JavaNames names) {
        this.names = names;
    }

    /** The expression for a flow, in the next call. */
    CodeBlock flow(Edge flow) {
        Place place = requireNonNull(places.get(flow));
        size++;
        return place.part() == fullParts.size()
                ? CodeBlock.of("$N.get($L)", place.variable(), place.output())
                : CodeBlock.of("graph.vertices().get($L).outputs().get($L)", place.vertex(), place.output());
    }

    /** Adds a call of one of the graph's methods that makes no vertex. */
    void call(CodeBlock call) {
        statement(CodeBlock.of("graph.$L", call), 0);
    }

    /** Adds a statement that counts for so many more calls. */
    void statement(CodeBlock statement, int weight) {
        size += weight;
        add(CodeBlock.of("$L;\n", statement));
    }

    /** Adds a vertex to the graph, after a {@linkplain OriginMarks mark}, and names the flows that it gives. */
    void vertex(CodeBlock mark, String words, List<Edge> outputs, CodeBlock call) {
        String variable = outputs.isEmpty() ? "" : names.member(words + " flows");
        for (int i = 0; i < outputs.size(); i++) {
            places.put(outputs.get(i), new Place(fullParts.size(), variable, vertices, i));
        }
        vertices++;
        size += outputs.size();
        String declaration = variable.isEmpty() ? "" : "var " + variable + " = ";
        add(CodeBlock.of("\n$L$Lgraph.$L;\n$L", mark, declaration, call, OriginMarks.END_OF_STATEMENT));
    }

    private void add(CodeBlock statement) {
        part.add(statement);
        if (++size >= PART_SIZE) {
            fullParts.add(part.build());
            part = CodeBlock.builder();
            size = 0;
        }
    }

    /** Writes the method, which calls the full parts and holds the last one itself. */
    void addTo(TypeSpec.Builder pipeline) {
        MethodSpec.Builder wire = method().addAnnotation(Override.class).addModifiers(Modifier.PROTECTED);
        for (CodeBlock code : fullParts) {
            String name = names.type("wiring");
            pipeline.addType(TypeSpec.classBuilder(name)
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .addMethod(
                            method().addModifiers(Modifier.STATIC).addCode(code).build())
                    .build());
            wire.addStatement("$N.wire(graph)", name);
        }
        pipeline.addMethod(wire.addCode(part.build()).build());
    }

    private static MethodSpec.Builder method() {
        return MethodSpec.methodBuilder("wire").addParameter(Graph.class, "graph");
    }
}
