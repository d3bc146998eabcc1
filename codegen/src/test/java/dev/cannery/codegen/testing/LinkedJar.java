package dev.cannery.codegen.testing;

import com.fasterxml.jackson.core.JsonFactory;
import dev.cannery.api.Pipeline;
import dev.cannery.codegen.internal.tools.build.Linker;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes the jar that {@code mvn package} would, of generated classes and the runtime. */
public final class LinkedJar {
    private static final Pattern FOREIGN = Pattern.compile("(?m)^import (?!java\\.|dev\\.cannery\\.(api|internal)\\.)");
    private static Map<String, byte[]> runtime;

    private LinkedJar() {}

    /** Whether this Java needs no extension and no plugin. */
    static boolean suffices(Collection<String> sources) {
        return sources.stream().noneMatch(source -> FOREIGN.matcher(source).find());
    }

    /** Links the classes of a folder into a jar beside it. */
    public static synchronized Path of(Path classes) throws IOException {
        if (runtime == null) {
            runtime = new TreeMap<>();
            for (Class<?> member : List.of(Pipeline.class, JsonFactory.class, com.google.re2j.Pattern.class)) {
                addClasses(
                        Path.of(URI.create(member.getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                                .toString())),
                        runtime);
            }
        }
        Map<String, byte[]> entries = new TreeMap<>(runtime);
        addClasses(classes, entries);
        Path whole = classes.resolveSibling(".whole.jar");
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(whole)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        Path linked = classes.resolveSibling(".linked.jar");
        Linker.link(whole, linked);
        Files.delete(whole);
        return linked;
    }

    private static void addClasses(Path jarOrFolder, Map<String, byte[]> entries) throws IOException {
        try (FileSystem jar = Files.isDirectory(jarOrFolder) ? null : FileSystems.newFileSystem(jarOrFolder)) {
            Path root = jar == null ? jarOrFolder : jar.getPath("/");
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(
                                path -> path.toString().endsWith(".class") && !path.endsWith("module-info.class"))
                        .toList()) {
                    entries.put(
                            root.relativize(file).toString().replace(File.separatorChar, '/'),
                            Files.readAllBytes(file));
                }
            }
        }
    }
}
