package dev.cannery.internal.file;

import dev.cannery.api.run.RunException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the format of a path. */
public final class Formats {
    /** A build asks for every source and sink, and each search opens every jar. */
    private static volatile @Nullable Search lastSearch;

    private record Search(ClassLoader loader, List<Format> found) {}

    private Formats() {}

    /** The built-in formats, and those that the thread's class loader adds. */
    public static List<Format> all() {
        ClassLoader added = Thread.currentThread().getContextClassLoader();
        Search search = lastSearch;
        if (search == null || !search.loader().equals(added)) {
            Map<String, Format> formats = new LinkedHashMap<>();
            for (ClassLoader loader : List.of(Format.class.getClassLoader(), added)) {
                for (Format format : ServiceLoader.load(Format.class, loader)) {
                    formats.putIfAbsent(format.name(), format);
                }
            }
            search = new Search(added, List.copyOf(formats.values()));
            lastSearch = search;
        }
        return search.found();
    }

    public static Optional<Format> forExtension(String extension) {
        for (Format format : all()) {
            if (format.extensions().contains(extension)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** A path's extension in lower case, looking under {@code .gz}; or the empty string. */
    public static String extension(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
                .toLowerCase(Locale.ROOT);
        String bare = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
        return bare.lastIndexOf('.') < 0 ? "" : bare.substring(bare.lastIndexOf('.') + 1);
    }

    /** The format that the build chose, if it could. Loading it by name spares the run a search of the class path. */
    static @Nullable Format planned(String className) {
        try {
            return className.isEmpty()
                    ? null
                    : Class.forName(className)
                            .asSubclass(Format.class)
                            .getConstructor()
                            .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new RunException("the format " + className + " is missing from the jar", e);
        }
    }

    /** The format that this run's paths name by their extensions; else the planned one. */
    static Format of(List<String> paths, @Nullable Format planned) {
        Format chosen = null;
        String witness = "";
        Set<String> seen = new HashSet<>();
        for (String path : paths) {
            Format named = seen.add(extension(path)) ? namedBy(path, planned) : null;
            if (named != null && chosen != null && !named.name().equals(chosen.name())) {
                throw new RunException(witness + " and " + path
                        + " are of different formats; narrow the path with a glob, or set the option 'format'");
            } else if (named != null) {
                chosen = named;
                witness = path;
            }
        }
        if (chosen != null) {
            return chosen;
        } else if (planned != null) {
            return planned;
        }
        throw new RunException("the name of " + paths.get(0) + " does not show its format; set the option 'format'");
    }

    private static @Nullable Format namedBy(String path, @Nullable Format planned) {
        String extension = extension(path);
        if (planned != null && planned.extensions().contains(extension)) {
            return planned;
        }
        Optional<Format> format = forExtension(extension);
        Optional<String> advice = ForeignFormats.advice(extension);
        if (format.isEmpty() && advice.isPresent()) {
            throw new RunException(
                    path + " is named as " + extension + ", a format that this jar does not have; " + advice.get());
        }
        return format.orElse(null);
    }

    /** Stops the run if a format that the build has not checked would ignore an option. */
    static void requireHeeded(List<String> given, List<String> heeded, Format format, String path) {
        for (String key : given) {
            if (!heeded.contains(key)) {
                throw new RunException(
                        path + " is " + format.name() + ", to which the option '" + key + "' does not apply");
            }
        }
    }
}
