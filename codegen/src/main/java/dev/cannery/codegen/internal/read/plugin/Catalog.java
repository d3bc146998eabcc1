package dev.cannery.codegen.internal.read.plugin;

import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.internal.read.options.OptionType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** Every factory, built in or from the project's dependencies, by role and key. */
public final class Catalog {
    private final ClassLoader plugins;
    private final Map<Role, Map<String, Factory<?>>> factories = new EnumMap<>(Role.class);

    /**
     * Finds the factories.
     *
     * @throws PluginException if one cannot be loaded, or two claim one key
     */
    public Catalog(ClassLoader plugins) {
        this.plugins = plugins;
        try {
            for (ClassLoader loader : List.of(Catalog.class.getClassLoader(), plugins)) {
                for (Factory<?> factory : ServiceLoader.load(Factory.class, loader)) {
                    add(factory);
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new PluginException(
                    "a plugin cannot be loaded: " + e + (e.getCause() == null ? "" : "; " + e.getCause()), e);
        }
    }

    private void add(Factory<?> factory) {
        Role role = Role.of(factory);
        Factory<?> first = of(role).putIfAbsent(factory.key(), factory);
        if (first != null && first.getClass() != factory.getClass()) {
            throw new PluginException(
                    "two plugins claim the " + role + " key '" + factory.key() + "': " + describe(first) + " and "
                            + describe(factory) + ". Remove one from the project's dependencies.",
                    null);
        }
        try {
            OptionType.Group.of(factory.options());
        } catch (IllegalArgumentException e) {
            throw new PluginException(describe(factory) + " is faulty: " + e.getMessage(), e);
        }
    }

    /** A factory's class and the jar that it came from. */
    public static String describe(Factory<?> factory) {
        var source = factory.getClass().getProtectionDomain().getCodeSource();
        return factory.getClass().getName()
                + (source == null ? "" : " in " + source.getLocation().getPath());
    }

    /** The factories of one role, in the order of their keys. */
    public Map<String, Factory<?>> of(Role role) {
        return factories.computeIfAbsent(role, unused -> new TreeMap<>());
    }

    /** The loader of the project's dependencies. */
    public ClassLoader plugins() {
        return plugins;
    }

    /** Whether a class is among the project's dependencies. */
    public boolean hasClass(String name) {
        return plugins.getResource(name.replace('.', '/') + ".class") != null;
    }
}
