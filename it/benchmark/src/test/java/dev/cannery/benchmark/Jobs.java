package dev.cannery.benchmark;

import dev.cannery.codegen.testing.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs jobs from two jars, with Parquet and without. Maven packages each before its first run. */
final class Jobs {
    private final Map<Boolean, Path> jars = new HashMap<>();

    /** Leaves the job's output in the inputs' folder. */
    Usage run(Job job, Inputs inputs, String... javaFlags) throws Exception {
        if (!jars.containsKey(job.needsParquet())) {
            jars.put(job.needsParquet(), build(job.needsParquet()));
        }
        inputs.provide(job.yaml());
        List<String> command = new ArrayList<>(List.of(Processes.java()));
        command.addAll(List.of(javaFlags));
        command.addAll(List.of("-jar", jars.get(job.needsParquet()).toString(), job.name(), "--quiet"));
        return Usage.writing(inputs.folder().resolve(job.output()), command);
    }

    private static Path build(boolean parquet) throws Exception {
        Map<String, String> pipelines = new HashMap<>();
        for (Job job : Job.chosen()) {
            if (job.needsParquet() == parquet) {
                pipelines.put(job.name(), job.yaml());
            }
        }
        String name = parquet ? "parquet-jobs" : "jobs";
        Project project =
                parquet ? Project.create(name, pipelines, "cannery-parquet") : Project.create(name, pipelines);
        project.maven("package");
        return project.folder().resolve("target/" + name + ".jar");
    }
}
