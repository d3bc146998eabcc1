package dev.cannery.codegen.internal.check.js.lower;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Expression;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the names of a block stand for. */
final class Bindings {
    /** The meaning of one name. */
    sealed interface Binding {}

    /** Never assigned again. */
    record Constant(Expression value) implements Binding {}

    record Mutable(Body.Variable variable) implements Binding {}

    /** A function, which is not a value: each call of it stands in line. */
    record Inline(ScriptNode function, Bindings bindings) implements Binding {}

    /** A regex, which is not a value either. */
    record Regex(ScriptNode literal) implements Binding {}

    /** Declared, but not yet initialised. */
    record Pending(ScriptNode declaration) implements Binding {}

    /** What a script is given. */
    enum Given implements Binding {
        RECORD,
        PARAMS
    }

    private final Map<String, Binding> names = new HashMap<>();
    private final @Nullable Bindings outer;

    Bindings(@Nullable Bindings outer) {
        this.outer = outer;
    }

    void put(String name, Binding binding) {
        names.put(name, binding);
    }

    /** Changes the meaning of a name in the block that declares it. */
    void replace(String name, Binding binding) {
        if (names.replace(name, binding) == null && outer != null) {
            outer.replace(name, binding);
        }
    }

    /** What a node stands for, if it is a name that is not global. */
    @Nullable
    Binding of(ScriptNode node) {
        Binding own = node.is(NodeKind.NAME) ? names.get(node.text()) : null;
        return own != null || outer == null ? own : outer.of(node);
    }

    /** A name such as "Math.round", if the node is a global or a member of one. */
    Optional<String> global(ScriptNode node) {
        if (node.is(NodeKind.MEMBER) && node.part(0).is(NodeKind.NAME)) {
            return global(node.part(0)).flatMap(owner -> node.key().map(key -> owner + "." + key));
        }
        return node.is(NodeKind.NAME) && of(node) == null ? Optional.of(node.text()) : Optional.empty();
    }

    /** The regex that a node is or names. */
    Optional<ScriptNode> regex(ScriptNode node) {
        return Optional.ofNullable(
                node.is(NodeKind.REGEX) ? node : of(node) instanceof Regex regex ? regex.literal() : null);
    }

    /** The function that a node is or names. */
    Optional<Inline> function(ScriptNode node) {
        return Optional.ofNullable(
                node.is(NodeKind.FUNCTION)
                        ? new Inline(node, this)
                        : of(node) instanceof Inline inline ? inline : null);
    }
}
