package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the methods of one stage. Trees become {@link Lines}, in a {@link MethodCode} each. When all are there, an
 * {@link Outliner} splits those that are too large or too deep, and a {@link Printer} makes Java of them.
 */
public final class TreeEmitter {
    private final StageScope stage;
    private final List<MethodCode> methods = new ArrayList<>();
    private final Map<String, TypeName> variables = new LinkedHashMap<>();
    private final Map<CodeBlock, CodeBlock> constants = new HashMap<>();
    private final Map<Integer, Value> shared = new HashMap<>();
    private final Map<Expression, KeptValue> hoisted = new HashMap<>();
    private @Nullable MethodCode preparation;

    public TreeEmitter(StageScope stage) {
        this.stage = stage;
    }

    /** Begins a {@code void} method. */
    public MethodCode method(MethodSpec.Builder signature) {
        MethodCode method = new MethodCode(this, signature);
        methods.add(method);
        return method;
    }

    /** Adds all methods to the stage, with fields for the variables that several of them use. */
    public void finish() {
        Printer printer = new Printer(stage, variables);
        methods.forEach(method -> printer.add(method.signature(), Outliner.outline(method.lines())));
        printer.print();
    }

    StageScope stage() {
        return stage;
    }

    void declared(Line.Declaration variable) {
        variables.put(variable.name(), variable.type());
    }

    /** The final fields that hold constants, by their initialisers. */
    Map<CodeBlock, CodeBlock> constants() {
        return constants;
    }

    /** The values of the {@link Expression.Shared} expressions so far, by number. */
    Map<Integer, Value> shared() {
        return shared;
    }

    /** A value that the constructor computes, in a method that all such values share. */
    KeptValue hoist(Expression value, StepCode user) {
        return hoisted.computeIfAbsent(value, unused -> {
            MethodCode method = preparation();
            method.origin(user.method().origin());
            StepCode out = new StepCode(method, new Statement.Evaluate(value), user.step());
            return ChoiceCode.bind(out, "invariant", value.type(), value);
        });
    }

    private MethodCode preparation() {
        if (preparation == null) {
            String name = stage.name("computeInvariants");
            preparation = method(MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE));
            stage.afterFields(CodeBlock.of("$N();\n", name));
        }
        return preparation;
    }
}
