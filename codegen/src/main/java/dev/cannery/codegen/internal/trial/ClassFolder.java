package dev.cannery.codegen.internal.trial;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder of classes and their loader. Closing it deletes them. */
final class ClassFolder extends URLClassLoader {
    private final Path path;

    ClassFolder(ClassLoader parent) throws IOException {
        super("cannery-trial", new URL[0], parent);
        path = Files.createTempDirectory("cannery-trial");
        addURL(path.toUri().toURL());
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        super.close();
        try (Stream<Path> walk = Files.walk(path)) {
            for (Path file : walk.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
