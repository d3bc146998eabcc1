package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.api.data.BadRowException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * Makes Java of a stage's methods. A variable that a method uses but does not declare becomes a field, so any lines can
 * stand in any method. An outlined method that jumps beyond itself returns the jump's number, and its caller goes on with it.
 */
final class Printer {
    /** A string literal, or as group 1 a name that follows no dot. */
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\.\\w++|(\\w++)");

    private final StageScope stage;
    private final Map<String, TypeName> variables;
    private final Map<MethodSpec.Builder, Lines> methods = new LinkedHashMap<>();
    private final Set<String> fields = new HashSet<>();
    private final List<MethodSpec.Builder> printed = new ArrayList<>();
    private CodeBlock origin = CodeBlock.of("");

    /** Takes the types of all variables, also of those whose declaration was left out as unreachable. */
    Printer(StageScope stage, Map<String, TypeName> variables) {
        this.stage = stage;
        this.variables = variables;
    }

    void add(MethodSpec.Builder signature, Lines body) {
        methods.put(signature, body);
        findFields(body);
    }

    void print() {
        variables.forEach((name, type) -> {
            if (fields.contains(name)) {
                stage.add(FieldSpec.builder(type, name, Modifier.PRIVATE).build());
            }
        });
        methods.forEach((signature, body) -> {
            origin = CodeBlock.of("");
            printed.add(signature);
            signature.addCode(print(body, List.of(), CodeBlock.builder()).build());
        });
        printed.forEach(method -> stage.add(method.build()));
    }

    private void findFields(Lines method) {
        Set<String> used = new HashSet<>();
        Set<String> declared = new HashSet<>();
        gather(method, used, declared);
        used.removeAll(declared);
        fields.addAll(used);
    }

    private void gather(Lines lines, Set<String> used, Set<String> declared) {
        for (Line line : lines.all()) {
            if (line instanceof Line.Declaration variable) {
                declared.add(variable.name());
            } else if (line instanceof Line.Outlined outlined) {
                findFields(outlined.body());
            }
            line.ownCode()
                    .ifPresent(code ->
                            TOKEN.matcher(code.toString()).results().forEach(token -> used.add(token.group(1))));
            line.blocks().forEach(block -> gather(block, used, declared));
        }
    }

    /** {@code beyond} lists the jumps that leave the method being written. */
    private CodeBlock.Builder print(Lines lines, List<String> beyond, CodeBlock.Builder code) {
        for (Line line : lines.all()) {
            if (line instanceof Line.Plain plain) {
                code.add(plain.code());
            } else if (line instanceof Line.Origin marker) {
                origin = marker.code();
                code.add(origin);
            } else if (line instanceof Line.Declaration variable) {
                code.add(fields.contains(variable.name()) ? CodeBlock.of("") : CodeBlock.of("$T ", variable.type()))
                        .add("$L = $L;\n", variable.name(), variable.value());
            } else if (line instanceof Line.Branch branch) {
                print(branch, beyond, code.beginControlFlow("if ($L)", branch.condition()));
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
                        .nextControlFlow("catch ($T $L)", BadRowException.class, Line.CAUGHT)
                        .add(guard.handler().code())
                        .endControlFlow();
            } else if (line instanceof Line.Outlined outlined) {
                outline(outlined, beyond, code);
            }
        }
        return code;
    }

    /** Prints a branch whose head is printed already. */
    private void print(Line.Branch branch, List<String> beyond, CodeBlock.Builder code) {
        print(branch.then(), beyond, code);
        List<Line> otherwise = branch.otherwise().all();
        if (otherwise.size() == 1 && otherwise.get(0) instanceof Line.Branch next) {
            print(next, beyond, code.nextControlFlow("else if ($L)", next.condition()));
            return;
        } else if (!otherwise.isEmpty()) {
            print(branch.otherwise(), beyond, code.nextControlFlow("else"));
        }
        code.endControlFlow();
    }

    private void outline(Line.Outlined outlined, List<String> beyond, CodeBlock.Builder code) {
        Lines body = outlined.body();
        List<String> jumps = List.copyOf(body.jumps());
        String name = stage.name(outlined.suggestion());
        MethodSpec.Builder method = MethodSpec.methodBuilder(name)
                .addModifiers(Modifier.PRIVATE)
                .returns(jumps.isEmpty() ? TypeName.VOID : TypeName.INT);
        printed.add(method);
        CodeBlock.Builder inside = print(body, jumps, CodeBlock.builder().add(origin));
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
        method.addCode(inside.build());
    }

    private static CodeBlock jump(String label, List<String> beyond) {
        if (beyond.contains(label)) {
            return CodeBlock.of("return $L;\n", beyond.indexOf(label) + 1);
        }
        return label.equals(Line.RETURN) ? CodeBlock.of("return;\n") : CodeBlock.of("break $L;\n", label);
    }
}
