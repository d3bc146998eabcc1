package dev.cannery.internal.function;

import dev.cannery.internal.value.Precompiled;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a function from one text to an immutable object. A call on a constant is checked by the build and made once:
 * from the table that the build has compiled, if the object is {@link Precompiled}.
 *
 * <p>If the object is of a class that no column holds, such as a regex or a zone, other functions of the same class
 * may take it as a parameter, and are then called with text.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Once {
    /** Whether a call on a param is made once too: as the run starts, which a bad value then stops. */
    boolean ofParams() default false;
}
