package dev.cannery.codegen.internal.tools.build;

import dev.cannery.codegen.internal.problem.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds and reads a project's pipelines. */
public final class PipelineFiles {
    private PipelineFiles() {}

    public static List<SourceFile> read(Path folder) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        for (Path path : find(folder)) {
            files.add(SourceFile.read(path));
        }
        return files;
    }

    /** The YAML files in and below a folder, in an order that is the same on every machine. Hidden ones are passed over. */
    public static List<Path> find(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> walk = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            return walk.filter(PipelineFiles::isPipeline)
                    .sorted(Comparator.comparing(path -> path.toString().replace('\\', '/')))
                    .toList();
        }
    }

    private static boolean isPipeline(Path path) {
        return String.valueOf(path.getFileName()).matches("(?i)[^.].*\\.ya?ml") && Files.isRegularFile(path);
    }
}
