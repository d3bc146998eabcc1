package dev.cannery.codegen.internal.tools.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.codegen.internal.check.BuildEnvironment;
import dev.cannery.codegen.internal.problem.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A record of what the last build read and wrote, by which the next one can tell that it has nothing to do. Its first
 * line is a digest, and the others are the files that plugins asked to have watched.
 */
public final class Stamp {
    private final Path file;
    private final List<String> settings;
    private final List<SourceFile> pipelines;
    private final List<Path> classpath;
    private final GeneratedSources output;

    /** Takes everything that the result depends on. The classpath includes the compiler's own. */
    public Stamp(
            Path file,
            List<String> settings,
            List<SourceFile> pipelines,
            List<Path> classpath,
            GeneratedSources output) {
        this.file = file;
        this.settings = settings;
        this.pipelines = pipelines;
        this.classpath = classpath;
        this.output = output;
    }

    public boolean isCurrent() throws IOException {
        List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
        return !lines.isEmpty()
                && lines.get(0)
                        .equals(digest(lines.stream().skip(1).map(Path::of).toList()));
    }

    /** Records a build that has just succeeded, unless its result could change with no file changing. */
    public void record(BuildEnvironment environment) throws IOException {
        Files.deleteIfExists(file);
        if (!environment.isChangeable()) {
            List<Path> watched = List.copyOf(environment.watched());
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(
                    file,
                    Stream.concat(Stream.of(digest(watched)), watched.stream().map(Path::toString))
                            .toList());
        }
    }

    private String digest(List<Path> watched) throws IOException {
        List<String> facts = new ArrayList<>(settings);
        pipelines.forEach(pipeline -> facts.addAll(List.of(pipeline.path().toString(), pipeline.text())));
        for (Path root : Stream.of(classpath, watched, output.files())
                .flatMap(List::stream)
                .filter(Files::exists)
                .toList()) {
            try (Stream<Path> walk = Files.walk(root)) {
                for (Path path : walk.sorted().toList()) {
                    facts.add(path + " " + Files.size(path) + " " + Files.getLastModifiedTime(path));
                }
            }
        }
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(String.join("\0", facts).getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
