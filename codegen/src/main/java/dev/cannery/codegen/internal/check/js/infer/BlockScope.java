package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A block's variables. */
final class BlockScope {
    /** One variable, whose shape is kept in the {@link State}. */
    static final class Variable {
        boolean constant;

        /** Whether code that is not followed may read it. */
        boolean captured;

        /** Whether such code may assign it. */
        boolean assignedElsewhere;
    }

    /** A function, with the variables around it. */
    record Closure(ScriptNode function, BlockScope names) {}

    private final Map<String, Variable> variables = new HashMap<>();
    private final @Nullable BlockScope outer;

    BlockScope(@Nullable BlockScope outer) {
        this.outer = outer;
    }

    Variable declare(String name) {
        return variables.computeIfAbsent(name, unused -> new Variable());
    }

    Optional<Variable> find(String name) {
        return Optional.ofNullable(variables.get(name)).or(() -> outer == null ? Optional.empty() : outer.find(name));
    }

    SortedSet<String> visible() {
        SortedSet<String> names = outer == null ? new TreeSet<>() : outer.visible();
        names.addAll(variables.keySet());
        return names;
    }
}
