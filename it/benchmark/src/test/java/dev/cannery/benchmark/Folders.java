package dev.cannery.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The benchmark's own files. */
final class Folders {
    private Folders() {}

    static String resource(String name) throws IOException {
        try (InputStream in = Folders.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** The names of the files in a resource folder, in order. */
    static List<String> resources(String folder) throws IOException {
        try (Stream<Path> files =
                Files.list(Path.of(URI.create(Folders.class.getResource(folder).toString())))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    static void delete(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> walk = Files.walk(root)) {
                for (Path path : walk.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
