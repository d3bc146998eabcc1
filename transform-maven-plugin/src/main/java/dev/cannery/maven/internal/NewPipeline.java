package dev.cannery.maven.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;

/** Adds a pipeline's file to a project, unless that has a pipeline of the name. */
final class NewPipeline {
    private NewPipeline() {}

    static Path write(Path folder, String name, String yaml) throws MojoExecutionException, MojoFailureException {
        Path target = folder.resolve(name + ".yaml");
        for (Path namesake : List.of(target, folder.resolve(name + ".yml"))) {
            if (Files.exists(namesake)) {
                throw new MojoFailureException(namesake + " exists already; move or delete it first");
            }
        }
        try {
            Files.createDirectories(folder);
            return Files.writeString(target, yaml, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new MojoExecutionException("cannot write " + target + ": " + e, e);
        }
    }
}
