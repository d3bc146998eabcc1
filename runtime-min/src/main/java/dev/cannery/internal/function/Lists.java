package dev.cannery.internal.function;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.TypeRule.CallSite;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CEL's lists extension. */
@BuiltIn(".*")
public final class Lists {
    /** A longer range is surely a mistake in the data, and would exhaust the memory. */
    private static final int LONGEST_RANGE = 1_000_000;

    private Lists() {}

    @BuiltIn("lists.range")
    public static List<Long> range(long count) {
        if (count > LONGEST_RANGE) {
            throw new BadRowException("a range may have at most " + LONGEST_RANGE + " elements", count);
        }
        List<Long> range = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            range.add(i);
        }
        return range;
    }

    @TypeRule("sameList")
    public static List<?> slice(List<?> list, long start, long end) {
        if (start < 0 || start > end || end > list.size()) {
            throw new BadRowException("slice out of range for a list of " + list.size(), start + " to " + end);
        }
        return new ArrayList<>(list.subList((int) start, (int) end));
    }

    static Type sameList(CallSite call) {
        return call.type(0).kind() == Kind.ARRAY ? call.type(0) : call.result();
    }

    @TypeRule("flatList")
    public static List<?> flatten(List<?> list) {
        return flatten(list, 1);
    }

    public static List<?> flatten(List<?> list, long depth) {
        if (depth < 0) {
            throw new BadRowException("cannot flatten to a negative depth", depth);
        }
        List<@Nullable Object> flat = new ArrayList<>();
        for (Object element : list) {
            if (depth > 0 && element instanceof List<?> inner) {
                flat.addAll(flatten(inner, depth - 1));
            } else {
                flat.add(element);
            }
        }
        return flat;
    }

    static Type flatList(CallSite call) {
        Optional<Long> depth = call.count() == 1 ? Optional.of(1L) : call.constant(1, Long.class);
        if (call.type(0).kind() != Kind.ARRAY || depth.isEmpty()) {
            return call.result();
        }
        Type element = call.type(0).element();
        for (long level = 0; level < depth.get() && element.kind() == Kind.ARRAY; level++) {
            element = element.element().nullable();
        }
        return Type.array(element);
    }

    @Total
    @TypeRule("sameList")
    public static List<?> distinct(List<?> list) {
        List<@Nullable Object> kept = new ArrayList<>();
        Set<Object> seen = new HashSet<>();
        for (Object element : list) {
            boolean hashed = element instanceof String || element instanceof Long;
            // Only a text is sure to equal nothing of another class.
            if ((!hashed || seen.add(element)) && (element instanceof String || !Containers.contains(kept, element))) {
                kept.add(element);
            }
        }
        return kept;
    }

    @Total
    @TypeRule("sameList")
    public static List<?> reverse(List<?> list) {
        List<?> reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed;
    }

    public static Object reverse(Object value) {
        return value instanceof String text
                ? new StringBuilder(text).reverse().toString()
                : reverse(Values.expect(List.class, value));
    }

    @TypeRule("sortedList")
    public static List<?> sort(List<?> list) {
        return sortBy(list, list);
    }

    /** Stable, in the order of one key for each element, with nulls and NaN last. */
    @TypeRule("sortedList")
    public static List<?> sortBy(List<?> list, List<?> keys) {
        return IntStream.range(0, list.size())
                .boxed()
                .sorted((left, right) -> order(keys.get(left), keys.get(right)))
                .map(list::get)
                .toList();
    }

    /** The last argument has the values that are compared. */
    static Type sortedList(CallSite call) {
        call.requireElements(call.count() - 1, kind -> !kind.isNested());
        return sameList(call);
    }

    private static int order(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        double order = Comparisons.order(left, right);
        return Double.isNaN(order)
                ? Boolean.compare(Comparisons.equal(right, right), Comparisons.equal(left, left))
                : (int) Math.signum(order);
    }
}
