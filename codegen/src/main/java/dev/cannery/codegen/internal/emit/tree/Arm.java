package dev.cannery.codegen.internal.emit.tree;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** A value, with the lines that must run before it, held back until it is known where they go. */
record Arm(Lines lines, Value value) {
    static Arm of(StepCode out, Supplier<Value> action) {
        Lines lines = new Lines();
        return new Arm(lines, out.extend(lines, action));
    }

    Arm as(StepCode out, Representation form) {
        return new Arm(lines, out.extend(lines, () -> RepresentationCode.as(out, value, form)));
    }

    /** Its lines, and then those of an action on its value. */
    Lines then(StepCode out, Consumer<Value> action) {
        return out.capture(() -> {
            out.add(lines);
            action.accept(value);
        });
    }
}
