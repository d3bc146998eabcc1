package dev.cannery.spark.internal;

import dev.cannery.codegen.testing.BuiltPipeline;
import dev.cannery.codegen.testing.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    /** Runs Maven in a project's folder, with this build's version of Spark. */
    static BuiltPipeline.Result maven(Path project, String... arguments) throws Exception {
        ProcessBuilder maven = Processes.maven(project, arguments);
        maven.command().addAll(List.of("-q", "-Dspark.version=" + System.getProperty("spark.version")));
        return Processes.run(maven);
    }

    static void addPipeline(Path project, String name, String yaml) throws IOException {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/pipelines")).resolve(name + ".yaml"), yaml);
    }
}
