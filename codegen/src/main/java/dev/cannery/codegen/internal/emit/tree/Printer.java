package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.BadRowException;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Makes Java of lines. In a step that is split, variables are fields, so that any lines can stand in any method; a
 * method that jumps beyond itself returns the jump's number, and its caller goes on with it.
 */
final class Printer {
    private final StageScope surroundings;
    private final boolean split;

    Printer(StageScope surroundings, boolean split) {
        this.surroundings = surroundings;
        this.split = split;
    }

    CodeBlock print(Lines lines) {
        return print(lines, List.of(), CodeBlock.builder()).build();
    }

    /** {@code beyond} lists the jumps that leave the method being written. */
    private CodeBlock.Builder print(Lines lines, List<String> beyond, CodeBlock.Builder code) {
        for (Line line : lines.all()) {
            if (line instanceof Line.Plain plain) {
                code.add(plain.code());
            } else if (line instanceof Line.Declaration variable && split) {
                surroundings.add(FieldSpec.builder(variable.type(), variable.name(), Modifier.PRIVATE)
                        .build());
                code.add("$L = $L;\n", variable.name(), variable.value());
            } else if (line instanceof Line.Declaration variable) {
                code.add("$T $L = $L;\n", variable.type(), variable.name(), variable.value());
            } else if (line instanceof Line.Branch branch) {
                print(branch.then(), beyond, code.beginControlFlow("if ($L)", branch.condition()));
                if (!branch.otherwise().isEmpty()) {
                    print(branch.otherwise(), beyond, code.nextControlFlow("else"));
                }
                code.endControlFlow();
            } else if (line instanceof Line.Loop loop) {
                print(loop.body(), beyond, code.beginControlFlow("$L", loop.head()))
                        .endControlFlow();
            } else if (line instanceof Line.Labeled labeled) {
                print(labeled.body(), beyond, code.beginControlFlow("$L:", labeled.label()))
                        .endControlFlow();
            } else if (line instanceof Line.Jump jump) {
                code.add(jump(jump.label(), beyond));
            } else if (line instanceof Line.Guard guard) {
                print(guard.body(), beyond, code.beginControlFlow("try"))
                        .nextControlFlow("catch ($T $L)", BadRowException.class, guard.caught())
                        .add(guard.handler().code())
                        .endControlFlow();
            } else if (line instanceof Line.Outlined outlined) {
                outline(outlined.body(), beyond, code);
            }
        }
        return code;
    }

    private void outline(Lines body, List<String> beyond, CodeBlock.Builder code) {
        List<String> jumps = List.copyOf(body.jumps());
        String name = surroundings.name("part");
        CodeBlock.Builder inside = print(body, jumps, CodeBlock.builder());
        if (jumps.isEmpty()) {
            code.add("$L();\n", name);
        } else {
            inside.add(body.completes() ? "return 0;\n" : "");
            code.beginControlFlow("switch ($L())", name);
            for (int i = 0; i < jumps.size(); i++) {
                code.add("case $L: $L", i + 1, jump(jumps.get(i), beyond));
            }
            code.add("default:\n").endControlFlow();
        }
        surroundings.add(MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE)
                .returns(jumps.isEmpty() ? TypeName.VOID : TypeName.INT)
                .addCode(inside.build())
                .build());
    }

    private static CodeBlock jump(String label, List<String> beyond) {
        if (beyond.contains(label)) {
            return CodeBlock.of("return $L;\n", beyond.indexOf(label) + 1);
        }
        return label.equals(Line.RETURN) ? CodeBlock.of("return;\n") : CodeBlock.of("break $L;\n", label);
    }
}
