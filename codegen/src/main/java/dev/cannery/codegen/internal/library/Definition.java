package dev.cannery.codegen.internal.library;

import dev.cannery.api.function.NamedFunction;
import dev.cannery.codegen.internal.function.Functions;
import dev.cannery.codegen.internal.tree.JavaFunction;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A named function: the method that carries its annotation, and that method's overloads. */
public record Definition(Method method) {
    /** The functions of a class, in the order of their names. */
    public static List<Definition> in(Class<?> library) {
        return Stream.of(library.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(NamedFunction.class))
                .sorted(Comparator.comparing(Method::getName))
                .map(Definition::new)
                .toList();
    }

    public NamedFunction about() {
        return method.getAnnotation(NamedFunction.class);
    }

    public List<String> names() {
        return List.of(about().name());
    }

    public List<JavaFunction> overloads() {
        return Functions.overloads(method.getDeclaringClass(), method.getName());
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }
}
