package dev.cannery.api.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method a function of CEL and of SQL. Other methods of its name in its class are its overloads.
 * Generated code calls it directly, from any thread.
 *
 * <p>Parameters and result are {@code boolean}, {@code long}, {@code double} or the
 * {@linkplain dev.cannery.api.data.Cell Java form} of a type. A null argument makes the result null without a call,
 * unless its parameter is {@code @Nullable}; a method that may return null is {@code @Nullable} too. To refuse a value,
 * throw {@link dev.cannery.api.data.BadRowException}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface NamedFunction {
    /** Its name and any synonyms. CEL takes them as written, and SQL in any case. */
    String[] name();

    /** What it does, in a sentence or two of Markdown. */
    String doc() default "";

    /** Whether equal arguments always give an equal result: false for a clock or a random value. */
    boolean deterministic() default true;
}
