package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Follows one call of an array's method. */
final class ArrayCalls {
    private final ControlFlow flow;
    private final Heap heap;
    private final AbstractValue array;
    private final List<AbstractValue> arguments;

    ArrayCalls(ControlFlow flow, AbstractValue array, List<AbstractValue> arguments) {
        this.flow = flow;
        this.heap = flow.heap;
        this.array = array;
        this.arguments = arguments;
    }

    /** Empty for a method that is not followed. {@code builtIn} is what the callback gives, if it is not the script's. */
    Optional<AbstractValue> call(String name, Optional<AbstractValue> builtIn) {
        if (array.has(ValueKind.UNKNOWN)) { // It may be a Set, or an object of the script's own class.
            arguments.forEach(
                    argument -> heap.escape(argument.only(option -> !(option instanceof BlockScope.Closure))));
        }
        Function<AbstractValue, AbstractValue> callback = element ->
                builtIn.orElseGet(() -> flow.call(argument(0), List.of(element, AbstractValue.NUMBER, array)));
        return Optional.ofNullable(
                switch (name) {
                    case "map" -> visit(callback);
                    case "flatMap" -> heap.array(flatten(heap.values(visit(callback))));
                    case "filter" -> filter(visit(callback));
                    case "forEach" -> after(visit(callback), AbstractValue.UNDEFINED);
                    case "some", "every" -> after(search(callback), AbstractValue.BOOLEAN);
                    case "findIndex", "findLastIndex" -> after(search(callback), AbstractValue.NUMBER);
                    case "find", "findLast" ->
                        after(search(callback), elements().or(ValueKind.UNDEFINED));
                    case "reduce", "reduceRight" -> reduce();
                    case "includes" -> includes();
                    case "at" -> elements().or(ValueKind.UNDEFINED);
                    case "slice", "toReversed" -> sameKind(elements());
                    case "concat" -> sameKind(elements().or(flatten(AbstractValue.union(arguments))));
                    case "flat" -> arguments.isEmpty() ? heap.array(flatten(elements())) : null;
                    case "entries" -> heap.array(heap.array(List.of(AbstractValue.NUMBER, elements())));
                    case "push", "unshift" -> change(AbstractValue.union(arguments), AbstractValue.NUMBER);
                    case "pop", "shift" ->
                        change(AbstractValue.NOTHING, elements().or(ValueKind.UNDEFINED));
                    case "splice" ->
                        change(AbstractValue.union(arguments.stream().skip(2).toList()), heap.array(elements()));
                    case "reverse" -> change(AbstractValue.NOTHING, array);
                    case "sort" -> after(compare(), change(AbstractValue.NOTHING, array));
                    case "toSorted" -> after(compare(), heap.array(elements()));
                    default -> null;
                });
    }

    private AbstractValue argument(int index) {
        return index < arguments.size() ? arguments.get(index) : AbstractValue.UNDEFINED;
    }

    private AbstractValue elements() {
        return heap.values(array);
    }

    private static AbstractValue after(AbstractValue effects, AbstractValue result) {
        return effects.has(ValueKind.UNSTEADY) ? result.or(ValueKind.UNSTEADY) : result;
    }

    /** A value that may be anything may be a string. */
    private AbstractValue sameKind(AbstractValue elements) {
        return array.isVague() ? heap.array(elements).or(ValueKind.DATA) : heap.array(elements);
    }

    /** An array of the callback's results. */
    private AbstractValue visit(Function<AbstractValue, AbstractValue> callback) {
        Optional<List<AbstractValue>> results =
                heap.tuple(array).map(tuple -> tuple.stream().map(callback).toList());
        if (results.isPresent() && heap.tuple(array).isPresent()) {
            return heap.array(results.orElseThrow());
        }
        return heap.array(search(callback).or(AbstractValue.union(results.orElse(List.of()))));
    }

    private AbstractValue search(Function<AbstractValue, AbstractValue> callback) {
        return flow.repeat(() -> callback.apply(elements()));
    }

    private AbstractValue filter(AbstractValue tests) {
        heap.steered |= heap.values(tests).has(ValueKind.UNSTEADY);
        List<AbstractValue> each = heap.tuple(tests).orElse(List.of(AbstractValue.BOOLEAN));
        if (each.stream().anyMatch(test -> test.may(true) && test.may(false))) {
            return heap.array(elements());
        }
        List<AbstractValue> tuple = heap.tuple(array).orElseThrow();
        return heap.array(IntStream.range(0, tuple.size())
                .filter(i -> each.get(i).may(true))
                .mapToObj(tuple::get)
                .toList());
    }

    private AbstractValue reduce() {
        BlockScope.Variable sum = new BlockScope.Variable();
        heap.assign(sum, arguments.size() > 1 ? argument(1) : elements());
        return after(
                flow.repeat(() -> {
                    heap.assign(
                            sum,
                            flow.call(
                                    argument(0), List.of(heap.state.of(sum), elements(), AbstractValue.NUMBER, array)));
                    return AbstractValue.NOTHING;
                }),
                heap.state.of(sum));
    }

    private AbstractValue includes() {
        Optional<List<AbstractValue>> tuple =
                heap.tuple(array).filter(all -> all.stream().allMatch(ArrayCalls::isOneText));
        return arguments.size() == 1 && isOneText(argument(0)) && tuple.isPresent()
                ? AbstractValue.of(tuple.orElseThrow().contains(argument(0)))
                : AbstractValue.BOOLEAN;
    }

    private static boolean isOneText(AbstractValue shape) {
        return shape.options().size() == 1 && !shape.all(String.class).isEmpty();
    }

    private AbstractValue compare() {
        return flow.repeat(() -> flow.call(argument(0), List.of(elements(), elements())));
    }

    private AbstractValue flatten(AbstractValue values) {
        Predicate<Object> isArray = option -> (option instanceof AllocationSite site && site.array)
                || (option instanceof InputValue copy && copy.type().kind() == Kind.ARRAY);
        return values.only(isArray.negate()).or(heap.values(values.only(isArray.or(option -> AbstractValue.of(option)
                .isVague()))));
    }

    private AbstractValue change(AbstractValue added, AbstractValue result) {
        heap.write(array, AbstractValue.NUMBER, added);
        return result;
    }
}
