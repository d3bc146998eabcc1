package dev.cannery.api.plan;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An example on an options record. It goes into the reference, and runs as a test. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Example {
    /** The input's columns, as in a struct type: {@code id: int, tags: array<string>}. */
    String fields();

    /** The node's YAML, without its name. */
    String yaml();

    /** The rows that go in, as JSON Lines. */
    String in();

    /** The rows that come out, as JSON Lines. */
    String out();
}
