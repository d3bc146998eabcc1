package dev.cannery.codegen.internal.tools.trial;

import dev.cannery.codegen.internal.java.Folders;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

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
        Folders.delete(path);
    }
}
