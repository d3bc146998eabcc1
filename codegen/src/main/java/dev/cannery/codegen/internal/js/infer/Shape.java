package dev.cannery.codegen.internal.js.infer;

import dev.cannery.internal.js.Coercions;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * All that a value may be: a set of {@link Sort}s, {@link Copy}s, {@link Site}s, closures, and constants that are a
 * {@code String}, a {@code Double} or a {@code Boolean}. An array or object of the input is both a copy and a site.
 */
record Shape(Set<Object> options) {
    /** The shape of code that gives no value, because it throws. */
    static final Shape NOTHING = of();

    static final Shape UNDEFINED = of(Sort.UNDEFINED);
    static final Shape BOOLEAN = of(Sort.BOOLEAN);
    static final Shape NUMBER = of(Sort.NUMBER);
    static final Shape STRING = of(Sort.STRING);
    static final Shape UNKNOWN = of(Sort.UNKNOWN);

    static Shape of(Object... options) {
        return new Shape(new LinkedHashSet<>(List.of(options)));
    }

    static Shape union(Collection<Shape> shapes) {
        return of(shapes.stream().flatMap(shape -> shape.options.stream()).toArray());
    }

    Shape or(Shape other) {
        if (options.containsAll(other.options)) {
            return this;
        }
        Set<Object> both = new LinkedHashSet<>(options);
        both.addAll(other.options);
        return new Shape(both);
    }

    Shape or(Sort sort) {
        return or(of(sort));
    }

    boolean has(Sort sort) {
        return options.contains(sort);
    }

    <T> List<T> all(Class<T> kind) {
        return options.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    Shape only(Predicate<Object> test) {
        return of(options.stream().filter(test).toArray());
    }

    /** The same without null and undefined. */
    Shape present() {
        return of(options.stream()
                .filter(option -> option != Sort.NULL && option != Sort.UNDEFINED && option != Sort.ABSENT)
                .map(option -> option instanceof Copy copy
                        ? new Copy(copy.path(), copy.type().notNull())
                        : option)
                .toArray());
    }

    boolean mayBeNullish() {
        return !present().equals(this) || isVague();
    }

    /** Whether code that is not followed may have made or replaced it. */
    boolean isUncertain() {
        return has(Sort.UNKNOWN) || has(Sort.DOUBT);
    }

    /** Whether it may be a value of any type. */
    boolean isVague() {
        return has(Sort.UNKNOWN) || sorts().contains(Sort.DATA);
    }

    /** The sorts of its constants and copies, with its own; without marks, null and undefined. */
    Set<Sort> sorts() {
        Set<Sort> sorts = EnumSet.noneOf(Sort.class);
        for (Object option : options) {
            if (option instanceof Sort sort) {
                sorts.add(sort);
            } else if (option instanceof Copy copy) {
                sorts.addAll(copy.sorts());
            } else if (isConstant(option)) {
                sorts.add(
                        option instanceof String ? Sort.STRING : option instanceof Double ? Sort.NUMBER : Sort.BOOLEAN);
            }
        }
        sorts.removeAll(Set.of(Sort.ABSENT, Sort.UNDEFINED, Sort.NULL, Sort.DOUBT, Sort.NULL_SUM, Sort.UNSTEADY));
        return sorts;
    }

    static boolean isConstant(Object option) {
        return option instanceof String || option instanceof Double || option instanceof Boolean;
    }

    /** Whether it is surely one of some constants. */
    boolean isConstants() {
        return !options.isEmpty() && options.stream().allMatch(Shape::isConstant);
    }

    /** Its value as a property's key, if that is one of a few known ones. */
    Optional<List<String>> keys() {
        return isConstants()
                ? Optional.of(options.stream().map(Coercions::text).distinct().toList())
                : Optional.empty();
    }

    /** Whether it may count as this truth value. */
    boolean may(boolean truth) {
        return !isConstants() || options.stream().anyMatch(option -> Coercions.truthy(option) == truth);
    }
}
