package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.internal.function.js.Originals;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the places of the input whose exact values an output column may hold, and where within it they end up. */
final class Origins {
    private final Heap heap;
    private final boolean toJson;
    private final Set<Originals.Place> places = new LinkedHashSet<>();
    private final Set<AllocationSite> seen = new HashSet<>();

    private Origins(Heap heap, Type type) {
        this.heap = heap;
        this.toJson = has(type, part -> part.kind() == Kind.JSON);
    }

    static List<Originals.Place> of(AbstractValue shape, Type type, Heap heap, Schema input) {
        Origins origins = new Origins(heap, type);
        origins.follow(shape, List.of());
        AbstractValue all = heap.reachable(shape);
        // Code that is not followed, or a write into JSON, may have put anywhere what it was given.
        if (all.isUncertain()
                || all.has(ValueKind.DATA)
                || all.all(InputValue.class).stream().anyMatch(origins::isChangedJson)) {
            heap.escaped.forEach(copy -> origins.add(copy, null));
        }
        if (all.isUncertain()
                && (shape.has(ValueKind.UNKNOWN) || shape.all(InputValue.class).isEmpty())) {
            input.columns().stream()
                    .filter(column -> heap.touched.contains(column.name()) && isInexact(column.type()))
                    .forEach(column -> origins.add(new InputValue(List.of(column.name()), column.type()), List.of()));
        }
        return List.copyOf(origins.places);
    }

    private void follow(AbstractValue shape, List<String> to) {
        shape.all(InputValue.class).forEach(copy -> add(copy, to));
        for (AllocationSite site : shape.all(AllocationSite.class)) {
            if (!seen.add(site)) {
                heap.reachable(AbstractValue.of(site)).all(InputValue.class).forEach(copy -> add(copy, null));
                continue;
            }
            Contents contents = heap.state.of(site);
            contents.fields().forEach((key, field) -> follow(field.shape(), below(to, key)));
            List<AbstractValue> tuple = contents.tuple();
            if (tuple == null) {
                follow(contents.rest(), below(to, Originals.ANY));
            }
            for (int i = 0; tuple != null && i < tuple.size(); i++) {
                follow(tuple.get(i), below(to, Integer.toString(i)));
            }
        }
    }

    private static List<String> below(List<String> path, String key) {
        return Stream.concat(path.stream(), Stream.of(key)).toList();
    }

    /** JSON also shows a narrow decimal's trailing zeros, which a typed column restores by itself. */
    private void add(InputValue copy, @Nullable List<String> to) {
        if (!copy.path().isEmpty()
                && (isInexact(copy.type()) || (toJson && has(copy.type(), part -> part.kind() == Kind.DECIMAL)))) {
            places.add(new Originals.Place(copy.path(), to));
        }
    }

    private boolean isChangedJson(InputValue copy) {
        return copy.type().kind() == Kind.JSON && copy.path().stream().limit(1).anyMatch(heap.changed::contains);
    }

    /** Whether a script's value says less than the original: in digits, in spelling, or in the order of keys. */
    private static boolean isInexact(Type type) {
        return has(
                type,
                part -> part.kind() == Kind.JSON
                        || part.kind() == Kind.MAP
                        || (part.kind() == Kind.DECIMAL && CommonType.outgrowsDouble(part)));
    }

    private static boolean has(Type type, Predicate<Type> test) {
        return test.test(type)
                || switch (type.kind()) {
                    case ARRAY -> has(type.element(), test);
                    case MAP -> has(type.value(), test);
                    case STRUCT -> type.fields().stream().anyMatch(field -> has(field.type(), test));
                    default -> false;
                };
    }
}
