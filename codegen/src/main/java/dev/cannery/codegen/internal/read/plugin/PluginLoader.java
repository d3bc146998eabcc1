package dev.cannery.codegen.internal.read.plugin;

import dev.cannery.api.plan.Factory;
import dev.cannery.codegen.internal.java.Javac;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Loads the project's dependencies. They share only the JDK and runtime-min with the compiler, so any library will do. */
public final class PluginLoader extends URLClassLoader {
    private final List<Path> classpath;

    public PluginLoader(List<Path> classpath) {
        super(
                "cannery-plugins",
                classpath.stream().map(PluginLoader::url).toArray(URL[]::new),
                getPlatformClassLoader());
        this.classpath = List.copyOf(classpath);
    }

    /** The files from which a loader of plugins loads: its own, or in a test, this JVM's. */
    public static List<Path> classpath(ClassLoader plugins) {
        return plugins instanceof PluginLoader loader ? loader.classpath : Javac.ownClasspath();
    }

    /** Does work whose {@code ServiceLoader} must find what the project depends on, as its runtime's will. */
    public static <T> T within(ClassLoader plugins, Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader former = thread.getContextClassLoader();
        thread.setContextClassLoader(plugins);
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(former);
        }
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        boolean shared = name.startsWith("dev.cannery.api.") || name.startsWith("dev.cannery.internal.");
        return shared ? Class.forName(name, false, Factory.class.getClassLoader()) : super.findClass(name);
    }
}
