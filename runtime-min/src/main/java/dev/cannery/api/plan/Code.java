package dev.cannery.api.plan;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks text in another language, in which {@code ${…}} is not Cannery's to substitute. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Code {
    /** The language, for editors: {@code cel}, {@code sql}, {@code javascript}, {@code java}, {@code regex}. */
    String value();
}
