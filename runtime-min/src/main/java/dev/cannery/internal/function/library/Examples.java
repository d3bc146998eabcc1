package dev.cannery.internal.function.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Calls of a named function in SQL, with their results. They go into the reference, and run as tests. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Examples {
    /** Each as in {@code LEFT('abc', 2) => 'ab'}. */
    String[] value();
}
