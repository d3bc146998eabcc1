package dev.cannery.codegen.internal.check.function;

import static java.util.stream.Collectors.joining;

import dev.cannery.api.function.NamedFunction;
import dev.cannery.codegen.internal.plan.tree.JavaFunction;
import dev.cannery.codegen.internal.plan.tree.Overloads;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A named function: the method that carries its annotation, and that method's overloads. */
public record FunctionDefinition(Method method) {
    /** The functions of a class, in the order of their names. */
    public static List<FunctionDefinition> in(Class<?> library) {
        return Stream.of(library.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(NamedFunction.class))
                .sorted(Comparator.comparing(Method::getName))
                .map(FunctionDefinition::new)
                .toList();
    }

    public NamedFunction about() {
        return method.getAnnotation(NamedFunction.class);
    }

    public boolean isPlugins() {
        return !FunctionRegistry.NAMED.contains(method.getDeclaringClass());
    }

    public List<String> names() {
        return List.of(about().name());
    }

    public List<JavaFunction> overloads() {
        return Overloads.overloads(method.getDeclaringClass(), method.getName());
    }

    boolean isVariadic() {
        return new JavaFunction(method).isVariadic();
    }

    /** Whether it has a parameter of this class. */
    public boolean takes(Class<?> parameter) {
        return overloads().stream()
                .anyMatch(overload ->
                        List.of(overload.method().getParameterTypes()).contains(parameter));
    }

    /** A call with the names of its first parameters, such as {@code DATE_TRUNC(value, unit)}. */
    public String usage(String name, int count) {
        return Stream.of(method.getParameters())
                .limit(Math.min(count, new JavaFunction(method).parameters().size()))
                .map(Parameter::getName)
                .collect(joining(", ", name + "(", ")"));
    }

    @Override
    public String toString() {
        return method.getDeclaringClass().getName() + "." + method.getName();
    }
}
