package dev.cannery.codegen.internal.read.options;

import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.Optional;

/** One component of an options record. */
public record Option(String key, OptionType type, RecordComponent component) {
    public <A extends Annotation> Optional<A> annotation(Class<A> kind) {
        return Optional.ofNullable(component.getAnnotation(kind));
    }

    public boolean has(Class<? extends Annotation> kind) {
        return component.isAnnotationPresent(kind);
    }

    public String doc() {
        return annotation(Doc.class).map(Doc::value).orElse("");
    }

    /** The value of the option when it is left out, as YAML. */
    public Optional<String> fallback() {
        return annotation(Default.class).map(Default::value);
    }

    public boolean isRequired() {
        return !(type instanceof OptionType.Maybe) && fallback().isEmpty();
    }
}
