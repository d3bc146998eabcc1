package dev.cannery.spark.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Lays out the Maven projects of {@code src/test/projects}. */
final class Projects {
    private Projects() {}

    /** Copies a project into a folder, with this build's version of Cannery. */
    static Path copy(String name, Path into) throws IOException {
        Path project = Path.of("src/test/projects", name);
        try (Stream<Path> files = Files.walk(project)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = into.resolve(project.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.writeString(
                        copy, Files.readString(file).replace("@version@", System.getProperty("cannery.version")));
            }
        }
        return into.toAbsolutePath();
    }

    static void addPipeline(Path project, String name, String yaml) throws IOException {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/pipelines")).resolve(name + ".yaml"), yaml);
    }
}
