package dev.cannery.codegen.internal.js.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A piece of a script. Its {@link Form} says what its text, value, flag and parts mean. */
public record Node(
        Form form, int offset, String text, @Nullable Object value, boolean flag, List<Node> parts) {
    static Node of(Form form, int offset, String text, Node... parts) {
        return new Node(form, offset, text, null, false, List.of(parts));
    }

    static Node of(Form form, int offset, List<Node> parts) {
        return new Node(form, offset, "", null, false, parts);
    }

    static Node literal(int offset, @Nullable Object value) {
        return of(Form.LITERAL, offset, "").with(value);
    }

    Node with(@Nullable Object newValue) {
        return new Node(form, offset, text, newValue, flag, parts);
    }

    Node flagged(boolean newFlag) {
        return new Node(form, offset, text, value, newFlag, parts);
    }

    public Node part(int index) {
        return parts.get(index);
    }

    /** The parts after the first: a call's arguments, a switch's cases, a case's statements. */
    public List<Node> rest() {
        return parts.subList(1, parts.size());
    }

    public boolean is(Form other) {
        return form == other;
    }

    public boolean isName(String name) {
        return form == Form.NAME && text.equals(name);
    }

    /** The key of a member or a property, if it is written as a name or a string. */
    public Optional<String> key() {
        if (form != Form.MEMBER && form != Form.PROPERTY) {
            return Optional.empty();
        }
        Node key = part(form == Form.MEMBER ? 1 : 0);
        return key.is(Form.LITERAL) && key.value instanceof String name ? Optional.of(name) : Optional.empty();
    }

    /** This node and everything in it. */
    public Stream<Node> all() {
        return Stream.concat(Stream.of(this), parts.stream().flatMap(Node::all));
    }

    /** The names that are assigned in it, other than by their declarations. */
    public Set<String> assignedNames() {
        return all().filter(
                        node -> node.is(Form.ASSIGN) || node.is(Form.UPDATE) || (node.is(Form.FOR_EACH) && !node.flag))
                .flatMap(node -> node.part(0).targets())
                .collect(Collectors.toSet());
    }

    /** The names to which a target or a pattern gives values. */
    Stream<String> targets() {
        return switch (form) {
            case NAME -> Stream.of(text);
            case ARRAY, OBJECT, SPREAD -> parts.stream().flatMap(Node::targets);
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
