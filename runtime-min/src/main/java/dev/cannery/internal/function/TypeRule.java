package dev.cannery.internal.function;

import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Says what the signatures of a method and its overloads cannot: the exact type of the result, and which arguments go
 * together. It names a static method of the same class, from a {@link CallSite} to a {@link Type}, which the build runs.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TypeRule {
    String value();

    /** What the build knows of a call that fits a signature. Arguments are counted from 0. */
    interface CallSite {
        /** For {@link #mistake}, in the place of an argument. */
        int WHOLE_CALL = -1;

        /** The result's type by the signature. A rule may give {@code date} for a timestamp, which is then cast. */
        Type result();

        int count();

        Type type(int argument);

        /** An argument's value, if it is given and is a constant of this class. */
        <T> Optional<T> constant(int argument, Class<T> form);

        /** The number of an argument's elements, if it is a list that is written out. */
        Optional<Integer> length(int argument);

        /** The narrowest decimal of this scale that holds any value of the first argument's type, times {@code 10^shift}. */
        Type decimal(int scale, int shift);

        /** Says that the call means no more than a cast of its first argument to this type, and gives the type. */
        Type asCast(Type type);

        /** Does now what every row would do with a constant argument. A bad row is then a mistake in the call. */
        void tryOut(int argument, Runnable work);

        /** Refuses a list whose elements are known to be of another kind. */
        void requireElements(int argument, Predicate<Kind> taken);

        RuntimeException mistake(int argument, String problem, String hint);
    }
}
