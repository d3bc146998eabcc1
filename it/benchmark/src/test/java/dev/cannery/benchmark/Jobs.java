package dev.cannery.benchmark;

import dev.cannery.codegen.testing.Processes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every job in one jar, which Maven packages before its first run. */
final class Jobs {
    private Path jar;

    Usage run(Job job, Path input, Path output) throws Exception {
        jar = jar == null ? build() : jar;
        Files.deleteIfExists(output);
        return Usage.of(
                Inputs.FOLDER,
                List.of(
                        Processes.java(),
                        "-jar",
                        jar.toString(),
                        job.key(),
                        "--quiet",
                        "--input=" + input,
                        "--output=" + output));
    }

    private static Path build() throws Exception {
        Map<String, String> pipelines = new HashMap<>();
        for (Job job : Job.values()) {
            pipelines.put(job.key(), job.yaml());
        }
        Project project = Project.create("jobs", pipelines);
        project.maven("package");
        return project.folder().resolve("target/jobs.jar");
    }
}
