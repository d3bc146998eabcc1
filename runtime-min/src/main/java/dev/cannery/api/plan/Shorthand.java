package dev.cannery.api.plan;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets this component's value stand for the whole record, as in {@code unwind: tags}. If it is the record's only
 * component, that is the only way to write it, as in {@code set: {a: …}}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Shorthand {}
