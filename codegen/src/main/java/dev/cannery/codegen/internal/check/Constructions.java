package dev.cannery.codegen.internal.check;

import static java.util.stream.Collectors.joining;

import dev.cannery.codegen.internal.java.Literals;
import dev.cannery.codegen.internal.plan.Construction;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks at build time that generated code will be able to construct a runtime. */
final class Constructions {
    private Constructions() {}

    /** The construction; throws {@link IllegalArgumentException} if the jar could not make it. */
    static Construction of(Class<?> runtime, Class<?> context, Object... arguments) {
        List<Object> values = List.of(arguments);
        Literals.of(values);
        if (!Modifier.isPublic(runtime.getModifiers())
                || Stream.of(runtime.getConstructors()).noneMatch(constructor -> takes(constructor, context, values))) {
            String parameters = Stream.concat(
                            Stream.of(context), values.stream().map(Object::getClass))
                    .map(Class::getSimpleName)
                    .collect(joining(", "));
            throw new IllegalArgumentException(
                    runtime.getName() + " must be public, with a public constructor that takes (" + parameters + ")");
        }
        return new Construction(runtime, values);
    }

    private static boolean takes(Constructor<?> constructor, Class<?> context, List<Object> values) {
        MethodType parameters = MethodType.methodType(void.class, constructor.getParameterTypes())
                .wrap();
        return parameters.parameterCount() == values.size() + 1
                && parameters.parameterType(0).isAssignableFrom(context)
                && IntStream.range(0, values.size())
                        .allMatch(i -> parameters.parameterType(i + 1).isInstance(values.get(i)));
    }
}
