package dev.cannery.codegen.internal.read.plugin;

import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Provider;
import dev.cannery.codegen.internal.read.options.OptionType;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Every factory and provider, built in or from the project's dependencies. */
public final class Catalog {
    private final ClassLoader plugins;
    private final Map<Role, Map<String, Factory<?>>> factories = new EnumMap<>(Role.class);
    private final Map<Class<?>, List<?>> providers = new ConcurrentHashMap<>();

    /**
     * Finds the factories.
     *
     * @throws PluginException if one cannot be loaded, or two claim one key
     */
    public Catalog(ClassLoader plugins) {
        this.plugins = plugins;
        search(Factory.class, plugins).forEach(this::add);
    }

    private void add(Factory<?> factory) {
        Role role = Role.of(factory);
        Factory<?> first = of(role).putIfAbsent(factory.key(), factory);
        if (first != null) {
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

    /** The providers of one type. They are searched for once, since each search opens every jar. */
    public <P extends Provider> List<P> providers(Class<P> type) {
        return providers.computeIfAbsent(type, unused -> search(type, plugins)).stream()
                .map(type::cast)
                .toList();
    }

    /** The services of one type, the built-in ones first. Throws {@link PluginException} if one cannot be loaded. */
    public static <S> List<S> search(Class<S> type, ClassLoader plugins) {
        Map<Class<?>, S> found = new LinkedHashMap<>();
        try {
            for (ClassLoader loader : List.of(Catalog.class.getClassLoader(), plugins)) {
                ServiceLoader.load(type, loader).forEach(service -> found.putIfAbsent(service.getClass(), service));
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new PluginException(
                    "a plugin cannot be loaded: " + e + (e.getCause() == null ? "" : "; " + e.getCause()), e);
        }
        return List.copyOf(found.values());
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
