package dev.cannery.codegen.internal.emit.tree;

import com.palantir.javapoet.CodeBlock;
import org.jspecify.annotations.Nullable;

/**
 * A value that was computed ahead of its use.
 *
 * @param failure the Java variable that holds the bad row which came instead, if one can
 */
record KeptValue(Value value, @Nullable String failure) {
    /** Emits a use, which throws the failure if there was one. */
    Value read(StepCode out) {
        if (failure != null) {
            out.when(CodeBlock.of("$L != null", failure), () -> out.raise(CodeBlock.of("$L", failure)));
        }
        return value;
    }
}
