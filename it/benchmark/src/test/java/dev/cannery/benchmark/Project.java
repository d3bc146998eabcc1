package dev.cannery.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's project, which real Maven builds. */
record Project(Path folder) {
    /** Writes a new project with these pipelines, by name, and these of Cannery's extensions. */
    static Project create(String name, Map<String, String> pipelines, String... extensions) throws IOException {
        String dependencies = Stream.of(extensions)
                .map(
                        "<dependency><groupId>dev.cannery</groupId><artifactId>%s</artifactId><version>${project.parent.version}</version></dependency>"
                                ::formatted)
                .collect(Collectors.joining());
        Project project = new Project(Settings.FOLDER.resolve(name));
        Folders.delete(project.folder);
        Files.writeString(Files.createDirectories(project.folder).resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <parent><groupId>dev.cannery</groupId><artifactId>pipeline-parent</artifactId><version>%s</version><relativePath/></parent>
                  <artifactId>%s</artifactId>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(
                        System.getProperty("cannery.version"), name, dependencies));
        for (Map.Entry<String, String> pipeline : pipelines.entrySet()) {
            Path sources = Files.createDirectories(project.folder.resolve("src/main/pipelines"));
            Files.writeString(sources.resolve(pipeline.getKey() + ".yaml"), pipeline.getValue());
        }
        return project;
    }

    /** Each line of the log starts with the milliseconds since Maven started. */
    Usage maven(String phase) throws IOException, InterruptedException {
        return Usage.of(
                folder,
                List.of(
                        Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                        "-B",
                        "-ntp",
                        "-Dmaven.repo.local=" + System.getProperty("repository"),
                        "-Dorg.slf4j.simpleLogger.showDateTime=true",
                        phase));
    }
}
