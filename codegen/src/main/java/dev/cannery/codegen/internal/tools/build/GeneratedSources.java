package dev.cannery.codegen.internal.tools.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cannery.codegen.internal.emit.Emitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The folder of generated Java. It knows its own files by their first line, and touches no others. */
public final class GeneratedSources {
    private final Path folder;

    public GeneratedSources(Path folder) {
        this.folder = folder;
    }

    /** Makes these the folder's generated files. One that is unchanged keeps its date, so nothing recompiles it. */
    public int replaceWith(Map<String, String> sources) throws IOException {
        Set<Path> stale = new HashSet<>(files());
        int changed = 0;
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = folder.resolve(source.getKey());
            boolean ours = stale.remove(file);
            if (!ours && Files.exists(file) && Files.size(file) > 0) {
                throw new IOException(
                        file + " was not generated, and is in the way; move it, or set transform.package");
            }
            if (!ours
                    || !Arrays.equals(
                            Files.readAllBytes(file), source.getValue().getBytes(UTF_8))) {
                Files.createDirectories(requireNonNull(file.getParent()));
                Files.writeString(file, source.getValue());
                changed++;
            }
        }
        for (Path file : stale) {
            Files.delete(file);
        }
        return changed + stale.size();
    }

    /** The generated files that are there now. */
    public List<Path> files() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        byte[] header = Emitter.HEADER.getBytes(UTF_8);
        List<Path> generated = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(folder)) {
            for (Path file : walk.filter(path -> path.toString().endsWith(".java") && Files.isRegularFile(path))
                    .sorted()
                    .toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    if (Arrays.equals(in.readNBytes(header.length), header)) {
                        generated.add(file);
                    }
                }
            }
        }
        return generated;
    }
}
