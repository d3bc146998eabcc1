package dev.cannery.codegen.internal.js.infer;

import dev.cannery.api.data.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Follows one call of an array's method. */
final class ArrayCalls {
    private final Flow flow;
    private final Heap heap;
    private final Shape array;
    private final List<Shape> arguments;

    ArrayCalls(Flow flow, Shape array, List<Shape> arguments) {
        this.flow = flow;
        this.heap = flow.heap;
        this.array = array;
        this.arguments = arguments;
    }

    /** Empty for a method that is not followed. {@code builtIn} is what the callback gives, if it is not the script's. */
    Optional<Shape> call(String name, Optional<Shape> builtIn) {
        if (array.has(Sort.UNKNOWN)) { // It may be a Set, or an object of the script's own class.
            arguments.forEach(argument -> heap.escape(argument.only(option -> !(option instanceof Names.Closure))));
        }
        Function<Shape, Shape> callback =
                element -> builtIn.orElseGet(() -> flow.call(argument(0), List.of(element, Shape.NUMBER, array)));
        return Optional.ofNullable(
                switch (name) {
                    case "map" -> visit(callback);
                    case "flatMap" -> heap.array(flatten(heap.values(visit(callback))));
                    case "filter" -> filter(visit(callback));
                    case "forEach" -> after(visit(callback), Shape.UNDEFINED);
                    case "some", "every" -> after(search(callback), Shape.BOOLEAN);
                    case "findIndex", "findLastIndex" -> after(search(callback), Shape.NUMBER);
                    case "find", "findLast" ->
                        after(search(callback), elements().or(Sort.UNDEFINED));
                    case "reduce", "reduceRight" -> reduce();
                    case "includes" -> includes();
                    case "at" -> elements().or(Sort.UNDEFINED);
                    case "slice", "toReversed" -> sameKind(elements());
                    case "concat" -> sameKind(elements().or(flatten(Shape.union(arguments))));
                    case "flat" -> arguments.isEmpty() ? heap.array(flatten(elements())) : null;
                    case "entries" -> heap.array(heap.array(List.of(Shape.NUMBER, elements())));
                    case "push", "unshift" -> change(Shape.union(arguments), Shape.NUMBER);
                    case "pop", "shift" -> change(Shape.NOTHING, elements().or(Sort.UNDEFINED));
                    case "splice" ->
                        change(Shape.union(arguments.stream().skip(2).toList()), heap.array(elements()));
                    case "reverse" -> change(Shape.NOTHING, array);
                    case "sort" -> after(compare(), change(Shape.NOTHING, array));
                    case "toSorted" -> after(compare(), heap.array(elements()));
                    default -> null;
                });
    }

    private Shape argument(int index) {
        return index < arguments.size() ? arguments.get(index) : Shape.UNDEFINED;
    }

    private Shape elements() {
        return heap.values(array);
    }

    private static Shape after(Shape effects, Shape result) {
        return effects.has(Sort.UNSTEADY) ? result.or(Sort.UNSTEADY) : result;
    }

    /** A value that may be anything may be a string. */
    private Shape sameKind(Shape elements) {
        return array.isVague() ? heap.array(elements).or(Sort.DATA) : heap.array(elements);
    }

    /** An array of the callback's results. */
    private Shape visit(Function<Shape, Shape> callback) {
        Optional<List<Shape>> results =
                heap.tuple(array).map(tuple -> tuple.stream().map(callback).toList());
        if (results.isPresent() && heap.tuple(array).isPresent()) {
            return heap.array(results.orElseThrow());
        }
        return heap.array(search(callback).or(Shape.union(results.orElse(List.of()))));
    }

    private Shape search(Function<Shape, Shape> callback) {
        return flow.repeat(() -> callback.apply(elements()));
    }

    private Shape filter(Shape tests) {
        heap.steered |= heap.values(tests).has(Sort.UNSTEADY);
        List<Shape> each = heap.tuple(tests).orElse(List.of(Shape.BOOLEAN));
        if (each.stream().anyMatch(test -> test.may(true) && test.may(false))) {
            return heap.array(elements());
        }
        List<Shape> tuple = heap.tuple(array).orElseThrow();
        return heap.array(IntStream.range(0, tuple.size())
                .filter(i -> each.get(i).may(true))
                .mapToObj(tuple::get)
                .toList());
    }

    private Shape reduce() {
        Names.Variable sum = new Names.Variable();
        heap.assign(sum, arguments.size() > 1 ? argument(1) : elements());
        return after(
                flow.repeat(() -> {
                    heap.assign(
                            sum, flow.call(argument(0), List.of(heap.state.of(sum), elements(), Shape.NUMBER, array)));
                    return Shape.NOTHING;
                }),
                heap.state.of(sum));
    }

    private Shape includes() {
        Optional<List<Shape>> tuple =
                heap.tuple(array).filter(all -> all.stream().allMatch(ArrayCalls::isOneText));
        return arguments.size() == 1 && isOneText(argument(0)) && tuple.isPresent()
                ? Shape.of(tuple.orElseThrow().contains(argument(0)))
                : Shape.BOOLEAN;
    }

    private static boolean isOneText(Shape shape) {
        return shape.options().size() == 1 && !shape.all(String.class).isEmpty();
    }

    private Shape compare() {
        return flow.repeat(() -> flow.call(argument(0), List.of(elements(), elements())));
    }

    private Shape flatten(Shape values) {
        Predicate<Object> isArray = option -> (option instanceof Site site && site.array)
                || (option instanceof Copy copy && copy.type().kind() == Kind.ARRAY);
        return values.only(isArray.negate()).or(heap.values(values.only(isArray.or(option -> Shape.of(option)
                .isVague()))));
    }

    private Shape change(Shape added, Shape result) {
        heap.write(array, Shape.NUMBER, added);
        return result;
    }
}
