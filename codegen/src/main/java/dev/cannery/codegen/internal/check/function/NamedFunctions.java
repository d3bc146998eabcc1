package dev.cannery.codegen.internal.check.function;

import dev.cannery.api.function.FunctionLibrary;
import dev.cannery.internal.function.library.Encodings;
import dev.cannery.internal.function.library.Hashes;
import dev.cannery.internal.function.library.Matching;
import dev.cannery.internal.function.library.Nested;
import dev.cannery.internal.function.library.RandomValues;
import dev.cannery.internal.function.library.Reals;
import dev.cannery.internal.function.library.Rounding;
import dev.cannery.internal.function.library.TextEdits;
import dev.cannery.internal.function.library.TextParts;
import dev.cannery.internal.function.library.TimeArithmetic;
import dev.cannery.internal.function.library.TimeParts;
import dev.cannery.internal.function.library.TimeTexts;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The named functions of one project. No two have names that differ only in case. */
public final class NamedFunctions {
    /** In the order of the reference. */
    public static final List<Class<?>> BUILT_IN = List.of(
            TextParts.class,
            TextEdits.class,
            Matching.class,
            Encodings.class,
            Hashes.class,
            Rounding.class,
            Reals.class,
            TimeParts.class,
            TimeArithmetic.class,
            TimeTexts.class,
            Nested.class,
            RandomValues.class);

    private static final List<FunctionDefinition> DEFINITIONS =
            BUILT_IN.stream().map(FunctionDefinition::in).flatMap(List::stream).toList();

    private final Map<String, FunctionDefinition> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Throws {@link Misuse} if a plugin's function is faulty, or takes another's name. */
    public NamedFunctions(ClassLoader plugins) {
        DEFINITIONS.forEach(this::add);
        try {
            ServiceLoader.load(FunctionLibrary.class, plugins).stream()
                    .flatMap(library -> FunctionDefinition.in(library.type()).stream())
                    .forEach(this::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw Misuse.ofCall(
                    "a plugin's functions cannot be loaded: " + e,
                    "mend that plugin, or remove it from the project's dependencies");
        }
    }

    private void add(FunctionDefinition function) {
        int modifiers = function.method().getModifiers();
        if (!Modifier.isPublic(modifiers) || !Modifier.isStatic(modifiers)) {
            throw Misuse.ofCall("the function " + function + " cannot be called", "make it public and static");
        } else if (!Stream.of(function.method().getExceptionTypes())
                .allMatch(RuntimeException.class::isAssignableFrom)) {
            throw Misuse.ofCall(
                    "the function " + function + " declares a checked exception",
                    "throw BadRowException for a bad value, and an unchecked one to stop the run");
        }
        for (String name : function.names()) {
            FunctionDefinition first = byName.putIfAbsent(name, function);
            if (first != null && !first.overloads().equals(function.overloads())) {
                throw Misuse.ofCall(
                        "two functions are named '" + name + "': " + first + " and " + function, "rename one of them");
            }
        }
    }

    /** The function of this name, in any case. */
    public Optional<FunctionDefinition> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Throws {@link Misuse} if a plugin's function has this name, which a language keeps for a function of its own. */
    public void refuseShadowed(String name, String language) {
        find(name).filter(NamedFunctions::isPlugins).ifPresent(function -> {
            throw Misuse.ofCall(
                    "two functions are named '" + name + "': " + language + "'s own and " + function,
                    "rename the plugin's");
        });
    }

    public static boolean isPlugins(FunctionDefinition function) {
        return !BUILT_IN.contains(function.method().getDeclaringClass());
    }

    public Set<String> names() {
        return byName.keySet();
    }
}
