package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.codegen.internal.check.js.syntax.NodeKind;
import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.problem.Hints;
import dev.cannery.internal.function.js.Coercions;
import dev.cannery.internal.function.js.Undefined;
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

    final BuiltInCalls library;

    /** The writes and deletes with a computed key whose owner may be something else than a plain object. */
    final Set<ScriptNode> indexedWrites = new HashSet<>();

    private final ControlFlow flow;
    private final Heap heap;

    Evaluation(ControlFlow flow) {
        this.flow = flow;
        this.heap = flow.heap;
        this.library = new BuiltInCalls(flow);
    }

    AbstractValue of(ScriptNode node) {
        if (!heap.state.reached) {
            return AbstractValue.NOTHING;
        }
        boolean outer = heap.unsteady;
        heap.unsteady = Globals.isUnsteady(node);
        heap.offset = node.offset();
        AbstractValue shape = shape(node);
        boolean container = node.is(NodeKind.OBJECT)
                || node.is(NodeKind.ARRAY)
                || (node.is(NodeKind.CALL) && !shape.all(AllocationSite.class).isEmpty() && holdsUnsteady(shape));
        shape = heap.unsteady && !container ? shape.or(ValueKind.UNSTEADY) : shape;
        heap.unsteady = outer || shape.has(ValueKind.UNSTEADY);
        return shape;
    }

    private boolean holdsUnsteady(AbstractValue shape) {
        return heap.reachable(shape).has(ValueKind.UNSTEADY);
    }

    private AbstractValue shape(ScriptNode node) {
        return switch (node.form()) {
            case LITERAL -> literal(node.value());
            case REGEX -> AbstractValue.of(ValueKind.REGEX);
            case TEMPLATE -> node.parts().stream().map(this::of).reduce(AbstractValue.of(""), this::concat);
            case NAME -> name(node);
            case ARGUMENT -> flow.argument((Integer) Objects.requireNonNull(node.value()));
            case MEMBER -> member(node, of(node.part(0)), of(node.part(1)));
            case CALL, NEW -> library.call(node);
            case CHAIN -> flow.either(List.of(() -> of(node.part(0)), () -> AbstractValue.UNDEFINED));
            case ARRAY -> array(node.parts());
            case OBJECT -> object(node);
            case FUNCTION -> AbstractValue.of(new BlockScope.Closure(node, flow.names));
            case UNARY -> unary(node);
            case BINARY -> binary(node.text(), of(node.part(0)), of(node.part(1)));
            case LOGICAL -> logical(node.text(), of(node.part(0)), () -> of(node.part(1)));
            case ASSIGN -> assignment(node);
            case UPDATE -> assign(node.part(0), numeric(of(node.part(0))), false);
            case INITIALIZE -> assign(node.part(0), of(node.part(1)), true);
            case CONDITIONAL -> flow.choose(of(node.part(0)), () -> of(node.part(1)), () -> of(node.part(2)));
            case SEQUENCE ->
                node.parts().stream().map(this::of).reduce(AbstractValue.NOTHING, (first, second) -> second);
            default -> {
                heap.escape(node, flow.names);
                yield AbstractValue.UNKNOWN;
            }
        };
    }

    private static AbstractValue literal(@Nullable Object value) {
        return AbstractValue.of(
                value == null
                        ? ValueKind.NULL
                        : value == Undefined.VALUE
                                ? ValueKind.UNDEFINED
                                : value instanceof BigInteger ? ValueKind.BIGINT : value);
    }

    private AbstractValue name(ScriptNode name) {
        Optional<BlockScope.Variable> variable = flow.names.find(name.text());
        if (variable.isPresent()) {
            AbstractValue shape = heap.state.of(variable.orElseThrow());
            return variable.orElseThrow().assignedElsewhere ? shape.or(ValueKind.UNKNOWN) : shape;
        } else if (!Globals.exists(name.text())) {
            flow.mistakes.add(name, "'" + name.text() + "' is not defined", hint(name.text()));
        }
        heap.escape(name, flow.names);
        return Globals.value(name.text());
    }

    private String hint(String name) {
        boolean field = flow.names.find("record").stream()
                .flatMap(record -> heap.state.of(record).all(AllocationSite.class).stream())
                .anyMatch(site -> heap.state.of(site).fields().containsKey(name));
        return field ? "did you mean 'record." + name + "'?" : Hints.choices(name, "variables", flow.names.visible());
    }

    private AbstractValue member(ScriptNode member, AbstractValue owner, AbstractValue key) {
        check(member, owner);
        ScriptNode base = member.part(0);
        boolean constant = (base.isName("Math") || base.isName("Number"))
                && flow.names.find(base.text()).isEmpty();
        return constant
                        && member.key()
                                .filter(name -> name.equals("NaN") || name.equals(name.toUpperCase(Locale.ROOT)))
                                .isPresent()
                ? AbstractValue.NUMBER
                : heap.read(owner, key);
    }

    private void check(ScriptNode access, AbstractValue owner) {
        access.key()
                .ifPresent(name -> flow.mistakes.checkField(
                        access.part(access.is(NodeKind.MEMBER) ? 1 : 0), owner, name, heap.state));
    }

    AbstractValue array(List<ScriptNode> elements) {
        List<AbstractValue> tuple = new ArrayList<>();
        boolean known = true;
        for (ScriptNode element : elements) {
            if (element.is(NodeKind.SPREAD)) {
                AbstractValue range = of(element.part(0));
                known &= heap.tuple(range).isPresent();
                tuple.addAll(heap.tuple(range).orElseGet(() -> List.of(heap.values(range))));
            } else {
                tuple.add(of(element));
            }
        }
        return known ? heap.array(tuple) : heap.array(AbstractValue.union(tuple));
    }

    private AbstractValue object(ScriptNode literal) {
        AbstractValue object = heap.object();
        for (ScriptNode part : literal.parts()) {
            if (part.is(NodeKind.SPREAD)) {
                heap.include(object.all(AllocationSite.class).get(0), of(part.part(0)));
            } else {
                heap.write(object, of(part.part(0)), of(part.part(1)));
            }
        }
        return object;
    }

    private AbstractValue unary(ScriptNode unary) {
        ScriptNode operand = unary.part(0);
        if (unary.text().equals("delete")) {
            ScriptNode target = operand.is(NodeKind.CHAIN) ? operand.part(0) : operand;
            if (target.is(NodeKind.MEMBER)) {
                AbstractValue owner = of(target.part(0));
                check(target, owner);
                write(target, owner, of(target.part(1)), AbstractValue.of(ValueKind.ABSENT));
            }
            return AbstractValue.BOOLEAN;
        } else if (unary.text().equals("typeof")
                && operand.is(NodeKind.NAME)
                && flow.names.find(operand.text()).isEmpty()) {
            return AbstractValue.STRING;
        }
        AbstractValue value = of(operand);
        return switch (unary.text()) {
            case "!" ->
                value.isConstants() && value.may(true) != value.may(false)
                        ? AbstractValue.of(value.may(false))
                        : AbstractValue.BOOLEAN;
            case "typeof" -> typeOf(value);
            case "void" -> AbstractValue.UNDEFINED;
            case "+" -> AbstractValue.NUMBER;
            default ->
                unary.text().equals("-") && operand.value() instanceof Double number
                        ? AbstractValue.of(-number)
                        : numeric(value);
        };
    }

    private static AbstractValue typeOf(AbstractValue value) {
        if (value.isVague()
                || value.has(ValueKind.DOUBT)
                || !value.all(BlockScope.Closure.class).isEmpty()) {
            return AbstractValue.STRING;
        }
        AbstractValue names = AbstractValue.of(value.sorts().stream()
                .map(sort -> sort == ValueKind.DATE || sort == ValueKind.REGEX
                        ? "object"
                        : sort.name().toLowerCase(Locale.ROOT))
                .toArray());
        return value.mayBeNullish() || !value.all(AllocationSite.class).isEmpty()
                ? names.or(AbstractValue.of("object", "undefined"))
                : names;
    }

    /** A column's integer is a BigInt so rarely that what comes of it counts as a number. */
    private static AbstractValue numeric(AbstractValue value) {
        return value.has(ValueKind.BIGINT) ? AbstractValue.of(ValueKind.BIGINT) : AbstractValue.NUMBER;
    }

    private AbstractValue binary(String operator, AbstractValue left, AbstractValue right) {
        return switch (operator) {
            case "===", "!==" -> {
                boolean known = left.isConstants()
                        && right.isConstants()
                        && left.or(right).all(Double.class).isEmpty();
                boolean apart = Collections.disjoint(left.options(), right.options());
                yield known && (apart || left.or(right).options().size() == 1)
                        ? AbstractValue.of(apart == operator.equals("!=="))
                        : AbstractValue.BOOLEAN;
            }
            case "in", "instanceof" -> {
                heap.observe(right);
                yield AbstractValue.BOOLEAN;
            }
            case "==", "!=", "<", "<=", ">", ">=" -> AbstractValue.BOOLEAN;
            case "+" -> add(left, right);
            default -> numeric(left.or(right));
        };
    }

    private AbstractValue add(AbstractValue left, AbstractValue right) {
        if (isText(left) || isText(right)) {
            AbstractValue text = concat(left, right);
            boolean mayAdd = mayBeNoText(left) && mayBeNoText(right) && (mayBeNumeric(left) || mayBeNumeric(right));
            return mayAdd ? text.or(ValueKind.NULL_SUM) : text;
        }
        AbstractValue both = left.or(right);
        heap.observe(both);
        boolean numbers =
                Set.of(ValueKind.NUMBER, ValueKind.BIGINT, ValueKind.BOOLEAN).containsAll(both.sorts())
                        && both.all(AllocationSite.class).isEmpty();
        return numbers ? numeric(both) : AbstractValue.of(ValueKind.DATA);
    }

    private static boolean isText(AbstractValue value) {
        return Set.of(ValueKind.STRING, ValueKind.DATE).containsAll(value.sorts())
                && !(value.sorts().isEmpty() && value.all(AllocationSite.class).isEmpty());
    }

    private static boolean mayBeNoText(AbstractValue value) {
        return mayBeNumeric(value)
                || value.has(ValueKind.NULL)
                || value.all(InputValue.class).stream()
                        .anyMatch(copy -> copy.type().isNullable());
    }

    private static boolean mayBeNumeric(AbstractValue value) {
        return value.has(ValueKind.NULL_SUM)
                || !Collections.disjoint(value.sorts(), Set.of(ValueKind.NUMBER, ValueKind.BOOLEAN));
    }

    /** Constants are joined, since they may spell a field's name. */
    private AbstractValue concat(AbstractValue left, AbstractValue right) {
        if (!left.isConstants()
                || !right.isConstants()
                || left.options().size() * right.options().size() > MOST_CONSTANTS) {
            heap.escape(heap.reachable(left.or(right)).only(BlockScope.Closure.class::isInstance));
            return AbstractValue.STRING;
        }
        return AbstractValue.of(left.options().stream()
                .flatMap(
                        first -> right.options().stream().map(second -> Coercions.text(first) + Coercions.text(second)))
                .toArray());
    }

    private AbstractValue logical(String operator, AbstractValue left, Supplier<AbstractValue> right) {
        return switch (operator) {
            case "&&" -> flow.choose(left, right, () -> falsy(left));
            case "||" -> flow.choose(left, () -> left.present().only(option -> !Boolean.FALSE.equals(option)), right);
            default -> flow.either(List.of(left::present, right));
        };
    }

    /** An object is never falsy, nor is the text of a date; so where one stood there is null. */
    private static AbstractValue falsy(AbstractValue value) {
        AbstractValue kept = value.only(option -> !(option instanceof AllocationSite
                || option instanceof BlockScope.Closure
                || option == ValueKind.DATE
                || (option instanceof InputValue copy && (copy.sorts().isEmpty() || Casts.isInstant(copy.type())))));
        return value.mayBeNullish() ? kept.or(ValueKind.NULL) : kept;
    }

    private AbstractValue assignment(ScriptNode assignment) {
        ScriptNode target = assignment.part(0);
        String operator = assignment.text();
        if (Set.of("&&", "||", "??").contains(operator)) {
            AbstractValue old =
                    target.is(NodeKind.MEMBER) ? heap.read(of(target.part(0)), of(target.part(1))) : of(target);
            return assign(target, logical(operator, old, () -> of(assignment.part(1))), false);
        } else if (operator.isEmpty() && target.is(NodeKind.MEMBER)) {
            return write(target, of(target.part(0)), of(target.part(1)), of(assignment.part(1)));
        }
        AbstractValue value =
                operator.isEmpty() ? of(assignment.part(1)) : binary(operator, of(target), of(assignment.part(1)));
        return assign(target, !operator.isEmpty() && value.isConstants() ? AbstractValue.STRING : value, false);
    }

    private AbstractValue write(ScriptNode member, AbstractValue owner, AbstractValue key, AbstractValue value) {
        if (!owner.sorts().isEmpty()
                || owner.all(AllocationSite.class).stream().anyMatch(site -> site.array || site.escaped)) {
            indexedWrites.add(member);
        }
        heap.offset = member.offset();
        heap.write(owner, key, value);
        return value;
    }

    /** Gives a value to a name, a member or a pattern. */
    AbstractValue assign(ScriptNode target, AbstractValue value, boolean first) {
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
                        value.only(option -> option != ValueKind.UNDEFINED)
                                .or(flow.either(List.of(() -> of(target.part(1)), () -> AbstractValue.NOTHING))),
                        first);
            case ARRAY -> {
                for (int i = 0; i < target.parts().size(); i++) {
                    ScriptNode part = target.part(i);
                    boolean rest = part.is(NodeKind.SPREAD);
                    assign(
                            rest ? part.part(0) : part,
                            rest ? heap.array(heap.values(value)) : heap.read(value, AbstractValue.of((double) i)),
                            first);
                }
            }
            case OBJECT -> destructure(target, value, first);
            default -> {}
        }
        return value;
    }

    private void destructure(ScriptNode pattern, AbstractValue value, boolean first) {
        List<AbstractValue> taken = new ArrayList<>();
        for (ScriptNode part : pattern.parts()) {
            if (part.is(NodeKind.SPREAD)) {
                AbstractValue rest = heap.object();
                heap.include(rest.all(AllocationSite.class).get(0), value.present());
                taken.forEach(key -> heap.write(rest, key, AbstractValue.of(ValueKind.ABSENT)));
                assign(part.part(0), rest, first);
            } else {
                check(part, value);
                taken.add(of(part.part(0)));
                assign(part.part(1), heap.read(value, taken.get(taken.size() - 1)), first);
            }
        }
    }
}
