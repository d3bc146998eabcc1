package dev.cannery.internal.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a parameter that takes no argument, but an object in which the function works, such as a buffer. Each call in
 * generated code has its own, for one thread, made by the constructor without parameters. Such parameters come last.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Scratch {
    /** Whether all the calls of a stage have the same one, as they may if no result lies in it. */
    boolean shared() default false;
}
