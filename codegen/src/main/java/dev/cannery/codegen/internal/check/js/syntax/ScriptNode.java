package dev.cannery.codegen.internal.check.js.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of a script. Its {@link NodeKind} says what its text, value, flag and parts mean. */
public record ScriptNode(
        NodeKind form, int offset, String text, @Nullable Object value, boolean flag, List<ScriptNode> parts) {
    static ScriptNode of(NodeKind form, int offset, String text, ScriptNode... parts) {
        return new ScriptNode(form, offset, text, null, false, List.of(parts));
    }

    static ScriptNode of(NodeKind form, int offset, List<ScriptNode> parts) {
        return new ScriptNode(form, offset, "", null, false, parts);
    }

    static ScriptNode literal(int offset, @Nullable Object value) {
        return of(NodeKind.LITERAL, offset, "").with(value);
    }

    ScriptNode with(@Nullable Object newValue) {
        return new ScriptNode(form, offset, text, newValue, flag, parts);
    }

    ScriptNode flagged(boolean newFlag) {
        return new ScriptNode(form, offset, text, value, newFlag, parts);
    }

    public ScriptNode part(int index) {
        return parts.get(index);
    }

    /** The parts after the first: a call's arguments, a switch's cases, a case's statements. */
    public List<ScriptNode> rest() {
        return parts.subList(1, parts.size());
    }

    public boolean is(NodeKind other) {
        return form == other;
    }

    public boolean isName(String name) {
        return form == NodeKind.NAME && text.equals(name);
    }

    /** The key of a member or a property, if it is written as a name or a string. */
    public Optional<String> key() {
        if (form != NodeKind.MEMBER && form != NodeKind.PROPERTY) {
            return Optional.empty();
        }
        ScriptNode key = part(form == NodeKind.MEMBER ? 1 : 0);
        return key.is(NodeKind.LITERAL) && key.value instanceof String name ? Optional.of(name) : Optional.empty();
    }

    /** This node and everything in it. */
    public Stream<ScriptNode> all() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(ScriptNode::all));
    }

    /** The names that are assigned in it, other than by their declarations. */
    public Set<String> assignedNames() {
        return all().filter(node -> node.is(NodeKind.ASSIGN)
                        || node.is(NodeKind.UPDATE)
                        || (node.is(NodeKind.FOR_EACH) && !node.flag))
                .flatMap(node -> node.part(0).targets())
                .collect(Collectors.toSet());
    }

    /** The names to which a target or a pattern gives values. */
    Stream<String> targets() {
        return switch (form) {
            case NAME -> Stream.of(text);
            case ARRAY, OBJECT, SPREAD -> parts.stream().flatMap(ScriptNode::targets);
            case PROPERTY -> part(1).targets();
            case ASSIGN -> part(0).targets();
            default -> Stream.empty();
        };
    }

    /** Two pieces that are written alike are still two. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return offset;
    }
}
