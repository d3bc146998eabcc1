package dev.cannery.internal.graph;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names classes that a generated pipeline needs though its code does not name them, so that they are linked into its jar. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Uses {
    Class<?>[] value();
}
