package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.internal.function.js.Coercions;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * All that a value may be: a set of {@link ValueKind}s, {@link InputValue}s, {@link AllocationSite}s, closures, and constants that are a
 * {@code String}, a {@code Double} or a {@code Boolean}. An array or object of the input is both a copy and a site.
 */
record AbstractValue(Set<Object> options) {
    /** The shape of code that gives no value, because it throws. */
    static final AbstractValue NOTHING = of();

    static final AbstractValue UNDEFINED = of(ValueKind.UNDEFINED);
    static final AbstractValue BOOLEAN = of(ValueKind.BOOLEAN);
    static final AbstractValue NUMBER = of(ValueKind.NUMBER);
    static final AbstractValue STRING = of(ValueKind.STRING);
    static final AbstractValue UNKNOWN = of(ValueKind.UNKNOWN);

    static AbstractValue of(Object... options) {
        return new AbstractValue(new LinkedHashSet<>(List.of(options)));
    }

    static AbstractValue union(Collection<AbstractValue> shapes) {
        return of(shapes.stream().flatMap(shape -> shape.options.stream()).toArray());
    }

    AbstractValue or(AbstractValue other) {
        if (options.containsAll(other.options)) {
            return this;
        }
        Set<Object> both = new LinkedHashSet<>(options);
        both.addAll(other.options);
        return new AbstractValue(both);
    }

    AbstractValue or(ValueKind sort) {
        return or(of(sort));
    }

    boolean has(ValueKind sort) {
        return options.contains(sort);
    }

    <T> List<T> all(Class<T> kind) {
        return options.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    AbstractValue only(Predicate<Object> test) {
        return of(options.stream().filter(test).toArray());
    }

    /** The same without null and undefined. */
    AbstractValue present() {
        return of(options.stream()
                .filter(option ->
                        option != ValueKind.NULL && option != ValueKind.UNDEFINED && option != ValueKind.ABSENT)
                .map(option -> option instanceof InputValue copy
                        ? new InputValue(copy.path(), copy.type().notNull())
                        : option)
                .toArray());
    }

    boolean mayBeNullish() {
        return !present().equals(this) || isVague();
    }

    /** Whether code that is not followed may have made or replaced it. */
    boolean isUncertain() {
        return has(ValueKind.UNKNOWN) || has(ValueKind.DOUBT);
    }

    /** Whether it may be a value of any type. */
    boolean isVague() {
        return has(ValueKind.UNKNOWN) || sorts().contains(ValueKind.DATA);
    }

    /** The sorts of its constants and copies, with its own; without marks, null and undefined. */
    Set<ValueKind> sorts() {
        Set<ValueKind> sorts = EnumSet.noneOf(ValueKind.class);
        for (Object option : options) {
            if (option instanceof ValueKind sort) {
                sorts.add(sort);
            } else if (option instanceof InputValue copy) {
                sorts.addAll(copy.sorts());
            } else if (isConstant(option)) {
                sorts.add(
                        option instanceof String
                                ? ValueKind.STRING
                                : option instanceof Double ? ValueKind.NUMBER : ValueKind.BOOLEAN);
            }
        }
        sorts.removeAll(Set.of(
                ValueKind.ABSENT,
                ValueKind.UNDEFINED,
                ValueKind.NULL,
                ValueKind.DOUBT,
                ValueKind.NULL_SUM,
                ValueKind.UNSTEADY));
        return sorts;
    }

    static boolean isConstant(Object option) {
        return option instanceof String || option instanceof Double || option instanceof Boolean;
    }

    /** Whether it is surely one of some constants. */
    boolean isConstants() {
        return !options.isEmpty() && options.stream().allMatch(AbstractValue::isConstant);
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
