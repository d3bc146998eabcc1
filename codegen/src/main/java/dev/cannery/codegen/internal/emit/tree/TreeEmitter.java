package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.codegen.internal.plan.tree.DeepStack;
import dev.cannery.codegen.internal.plan.tree.Statement;

/**
 * Emits one step. An {@link StepCode} turns the tree into {@link Lines}; an {@link Outliner} splits them if one method
 * would be too large for the JIT compiler; a {@link Printer} makes Java of them.
 */
public final class TreeEmitter {
    private TreeEmitter() {}

    /** The statements of a {@code void} method's body, which may throw a bad row, and may return early. */
    public static CodeBlock emit(Statement body, StageScope surroundings) {
        return DeepStack.call(() -> print(body, surroundings));
    }

    private static CodeBlock print(Statement body, StageScope surroundings) {
        StepCode out = new StepCode(body, surroundings);
        Lines lines = out.capture(() -> StatementCode.emit(out, body));
        boolean split = Outliner.isNeeded(lines);
        return new Printer(surroundings, split).print(split ? Outliner.fit(lines) : lines);
    }
}
