package dev.cannery.codegen.internal.js.infer;

import dev.cannery.codegen.internal.js.syntax.Form;
import dev.cannery.codegen.internal.js.syntax.Node;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.codegen.internal.tree.Casts;
import dev.cannery.internal.js.Coercions;
import dev.cannery.internal.js.Undefined;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the shapes of expressions. */
final class Evaluation {
    private static final int MOST_CONSTANTS = 64;

    final Library library;

    /** The writes and deletes with a computed key whose owner may be something else than a plain object. */
    final Set<Node> indexedWrites = new HashSet<>();

    private final Flow flow;
    private final Heap heap;

    Evaluation(Flow flow) {
        this.flow = flow;
        this.heap = flow.heap;
        this.library = new Library(flow);
    }

    Shape of(Node node) {
        if (!heap.state.reached) {
            return Shape.NOTHING;
        }
        boolean outer = heap.unsteady;
        heap.unsteady = Globals.isUnsteady(node);
        heap.offset = node.offset();
        Shape shape = shape(node);
        boolean container = node.is(Form.OBJECT)
                || node.is(Form.ARRAY)
                || (node.is(Form.CALL) && !shape.all(Site.class).isEmpty() && holdsUnsteady(shape));
        shape = heap.unsteady && !container ? shape.or(Sort.UNSTEADY) : shape;
        heap.unsteady = outer || shape.has(Sort.UNSTEADY);
        return shape;
    }

    private boolean holdsUnsteady(Shape shape) {
        return heap.reachable(shape).has(Sort.UNSTEADY);
    }

    private Shape shape(Node node) {
        return switch (node.form()) {
            case LITERAL -> literal(node.value());
            case REGEX -> Shape.of(Sort.REGEX);
            case TEMPLATE -> node.parts().stream().map(this::of).reduce(Shape.of(""), this::concat);
            case NAME -> name(node);
            case ARGUMENT -> flow.argument((Integer) Objects.requireNonNull(node.value()));
            case MEMBER -> member(node, of(node.part(0)), of(node.part(1)));
            case CALL, NEW -> library.call(node);
            case CHAIN -> flow.either(List.of(() -> of(node.part(0)), () -> Shape.UNDEFINED));
            case ARRAY -> array(node.parts());
            case OBJECT -> object(node);
            case FUNCTION -> Shape.of(new Names.Closure(node, flow.names));
            case UNARY -> unary(node);
            case BINARY -> binary(node.text(), of(node.part(0)), of(node.part(1)));
            case LOGICAL -> logical(node.text(), of(node.part(0)), () -> of(node.part(1)));
            case ASSIGN -> assignment(node);
            case UPDATE -> assign(node.part(0), numeric(of(node.part(0))), false);
            case INITIALIZE -> assign(node.part(0), of(node.part(1)), true);
            case CONDITIONAL -> flow.choose(of(node.part(0)), () -> of(node.part(1)), () -> of(node.part(2)));
            case SEQUENCE -> node.parts().stream().map(this::of).reduce(Shape.NOTHING, (first, second) -> second);
            default -> {
                heap.escape(node, flow.names);
                yield Shape.UNKNOWN;
            }
        };
    }

    private static Shape literal(@Nullable Object value) {
        return Shape.of(
                value == null
                        ? Sort.NULL
                        : value == Undefined.VALUE
                                ? Sort.UNDEFINED
                                : value instanceof BigInteger ? Sort.BIGINT : value);
    }

    private Shape name(Node name) {
        Optional<Names.Variable> variable = flow.names.find(name.text());
        if (variable.isPresent()) {
            Shape shape = heap.state.of(variable.orElseThrow());
            return variable.orElseThrow().assignedElsewhere ? shape.or(Sort.UNKNOWN) : shape;
        } else if (!Globals.exists(name.text())) {
            flow.mistakes.add(name, "'" + name.text() + "' is not defined", hint(name.text()));
        }
        heap.escape(name, flow.names);
        return Globals.value(name.text());
    }

    private String hint(String name) {
        boolean field = flow.names.find("record").stream()
                .flatMap(record -> heap.state.of(record).all(Site.class).stream())
                .anyMatch(site -> heap.state.of(site).fields().containsKey(name));
        return field ? "did you mean 'record." + name + "'?" : Hints.choices(name, "variables", flow.names.visible());
    }

    private Shape member(Node member, Shape owner, Shape key) {
        check(member, owner);
        Node base = member.part(0);
        boolean constant = (base.isName("Math") || base.isName("Number"))
                && flow.names.find(base.text()).isEmpty();
        return constant
                        && member.key()
                                .filter(name -> name.equals("NaN") || name.equals(name.toUpperCase(Locale.ROOT)))
                                .isPresent()
                ? Shape.NUMBER
                : heap.read(owner, key);
    }

    private void check(Node access, Shape owner) {
        access.key()
                .ifPresent(name ->
                        flow.mistakes.checkField(access.part(access.is(Form.MEMBER) ? 1 : 0), owner, name, heap.state));
    }

    Shape array(List<Node> elements) {
        List<Shape> tuple = new ArrayList<>();
        boolean known = true;
        for (Node element : elements) {
            if (element.is(Form.SPREAD)) {
                Shape range = of(element.part(0));
                known &= heap.tuple(range).isPresent();
                tuple.addAll(heap.tuple(range).orElseGet(() -> List.of(heap.values(range))));
            } else {
                tuple.add(of(element));
            }
        }
        return known ? heap.array(tuple) : heap.array(Shape.union(tuple));
    }

    private Shape object(Node literal) {
        Shape object = heap.object();
        for (Node part : literal.parts()) {
            if (part.is(Form.SPREAD)) {
                heap.include(object.all(Site.class).get(0), of(part.part(0)));
            } else {
                heap.write(object, of(part.part(0)), of(part.part(1)));
            }
        }
        return object;
    }

    private Shape unary(Node unary) {
        Node operand = unary.part(0);
        if (unary.text().equals("delete")) {
            Node target = operand.is(Form.CHAIN) ? operand.part(0) : operand;
            if (target.is(Form.MEMBER)) {
                Shape owner = of(target.part(0));
                check(target, owner);
                write(target, owner, of(target.part(1)), Shape.of(Sort.ABSENT));
            }
            return Shape.BOOLEAN;
        } else if (unary.text().equals("typeof")
                && operand.is(Form.NAME)
                && flow.names.find(operand.text()).isEmpty()) {
            return Shape.STRING;
        }
        Shape value = of(operand);
        return switch (unary.text()) {
            case "!" ->
                value.isConstants() && value.may(true) != value.may(false) ? Shape.of(value.may(false)) : Shape.BOOLEAN;
            case "typeof" -> typeOf(value);
            case "void" -> Shape.UNDEFINED;
            case "+" -> Shape.NUMBER;
            default ->
                unary.text().equals("-") && operand.value() instanceof Double number
                        ? Shape.of(-number)
                        : numeric(value);
        };
    }

    private static Shape typeOf(Shape value) {
        if (value.isVague()
                || value.has(Sort.DOUBT)
                || !value.all(Names.Closure.class).isEmpty()) {
            return Shape.STRING;
        }
        Shape names = Shape.of(value.sorts().stream()
                .map(sort -> sort == Sort.DATE || sort == Sort.REGEX
                        ? "object"
                        : sort.name().toLowerCase(Locale.ROOT))
                .toArray());
        return value.mayBeNullish() || !value.all(Site.class).isEmpty()
                ? names.or(Shape.of("object", "undefined"))
                : names;
    }

    /** A column's integer is a BigInt so rarely that what comes of it counts as a number. */
    private static Shape numeric(Shape value) {
        return value.has(Sort.BIGINT) ? Shape.of(Sort.BIGINT) : Shape.NUMBER;
    }

    private Shape binary(String operator, Shape left, Shape right) {
        return switch (operator) {
            case "===", "!==" -> {
                boolean known = left.isConstants()
                        && right.isConstants()
                        && left.or(right).all(Double.class).isEmpty();
                boolean apart = Collections.disjoint(left.options(), right.options());
                yield known && (apart || left.or(right).options().size() == 1)
                        ? Shape.of(apart == operator.equals("!=="))
                        : Shape.BOOLEAN;
            }
            case "in", "instanceof" -> {
                heap.observe(right);
                yield Shape.BOOLEAN;
            }
            case "==", "!=", "<", "<=", ">", ">=" -> Shape.BOOLEAN;
            case "+" -> add(left, right);
            default -> numeric(left.or(right));
        };
    }

    private Shape add(Shape left, Shape right) {
        if (isText(left) || isText(right)) {
            Shape text = concat(left, right);
            boolean mayAdd = mayBeNoText(left) && mayBeNoText(right) && (mayBeNumeric(left) || mayBeNumeric(right));
            return mayAdd ? text.or(Sort.NULL_SUM) : text;
        }
        Shape both = left.or(right);
        heap.observe(both);
        boolean numbers = Set.of(Sort.NUMBER, Sort.BIGINT, Sort.BOOLEAN).containsAll(both.sorts())
                && both.all(Site.class).isEmpty();
        return numbers ? numeric(both) : Shape.of(Sort.DATA);
    }

    private static boolean isText(Shape value) {
        return Set.of(Sort.STRING, Sort.DATE).containsAll(value.sorts())
                && !(value.sorts().isEmpty() && value.all(Site.class).isEmpty());
    }

    private static boolean mayBeNoText(Shape value) {
        return mayBeNumeric(value)
                || value.has(Sort.NULL)
                || value.all(Copy.class).stream().anyMatch(copy -> copy.type().isNullable());
    }

    private static boolean mayBeNumeric(Shape value) {
        return value.has(Sort.NULL_SUM) || !Collections.disjoint(value.sorts(), Set.of(Sort.NUMBER, Sort.BOOLEAN));
    }

    /** Constants are joined, since they may spell a field's name. */
    private Shape concat(Shape left, Shape right) {
        if (!left.isConstants()
                || !right.isConstants()
                || left.options().size() * right.options().size() > MOST_CONSTANTS) {
            heap.escape(heap.reachable(left.or(right)).only(Names.Closure.class::isInstance));
            return Shape.STRING;
        }
        return Shape.of(left.options().stream()
                .flatMap(
                        first -> right.options().stream().map(second -> Coercions.text(first) + Coercions.text(second)))
                .toArray());
    }

    private Shape logical(String operator, Shape left, Supplier<Shape> right) {
        return switch (operator) {
            case "&&" -> flow.choose(left, right, () -> falsy(left));
            case "||" -> flow.choose(left, () -> left.present().only(option -> !Boolean.FALSE.equals(option)), right);
            default -> flow.either(List.of(left::present, right));
        };
    }

    /** An object is never falsy, nor is the text of a date; so where one stood there is null. */
    private static Shape falsy(Shape value) {
        Shape kept = value.only(option -> !(option instanceof Site
                || option instanceof Names.Closure
                || option == Sort.DATE
                || (option instanceof Copy copy && (copy.sorts().isEmpty() || Casts.isInstant(copy.type())))));
        return value.mayBeNullish() ? kept.or(Sort.NULL) : kept;
    }

    private Shape assignment(Node assignment) {
        Node target = assignment.part(0);
        String operator = assignment.text();
        if (Set.of("&&", "||", "??").contains(operator)) {
            Shape old = target.is(Form.MEMBER) ? heap.read(of(target.part(0)), of(target.part(1))) : of(target);
            return assign(target, logical(operator, old, () -> of(assignment.part(1))), false);
        } else if (operator.isEmpty() && target.is(Form.MEMBER)) {
            return write(target, of(target.part(0)), of(target.part(1)), of(assignment.part(1)));
        }
        Shape value =
                operator.isEmpty() ? of(assignment.part(1)) : binary(operator, of(target), of(assignment.part(1)));
        return assign(target, !operator.isEmpty() && value.isConstants() ? Shape.STRING : value, false);
    }

    private Shape write(Node member, Shape owner, Shape key, Shape value) {
        if (!owner.sorts().isEmpty() || owner.all(Site.class).stream().anyMatch(site -> site.array || site.escaped)) {
            indexedWrites.add(member);
        }
        heap.offset = member.offset();
        heap.write(owner, key, value);
        return value;
    }

    /** Gives a value to a name, a member or a pattern. */
    Shape assign(Node target, Shape value, boolean first) {
        switch (target.form()) {
            case NAME ->
                flow.names
                        .find(target.text())
                        .ifPresentOrElse(
                                variable -> {
                                    if (variable.constant && !first) {
                                        flow.mistakes.add(
                                                target, "'" + target.text() + "' is a constant", "declare it with let");
                                    }
                                    heap.assign(variable, value);
                                },
                                () -> flow.mistakes.add(
                                        target,
                                        "'" + target.text() + "' is not declared",
                                        "declare it with const or let"));
            case MEMBER -> write(target, of(target.part(0)), of(target.part(1)), value);
            case ASSIGN ->
                assign(
                        target.part(0),
                        value.only(option -> option != Sort.UNDEFINED)
                                .or(flow.either(List.of(() -> of(target.part(1)), () -> Shape.NOTHING))),
                        first);
            case ARRAY -> {
                for (int i = 0; i < target.parts().size(); i++) {
                    Node part = target.part(i);
                    boolean rest = part.is(Form.SPREAD);
                    assign(
                            rest ? part.part(0) : part,
                            rest ? heap.array(heap.values(value)) : heap.read(value, Shape.of((double) i)),
                            first);
                }
            }
            case OBJECT -> destructure(target, value, first);
            default -> {}
        }
        return value;
    }

    private void destructure(Node pattern, Shape value, boolean first) {
        List<Shape> taken = new ArrayList<>();
        for (Node part : pattern.parts()) {
            if (part.is(Form.SPREAD)) {
                Shape rest = heap.object();
                heap.include(rest.all(Site.class).get(0), value.present());
                taken.forEach(key -> heap.write(rest, key, Shape.of(Sort.ABSENT)));
                assign(part.part(0), rest, first);
            } else {
                check(part, value);
                taken.add(of(part.part(0)));
                assign(part.part(1), heap.read(value, taken.get(taken.size() - 1)), first);
            }
        }
    }
}
