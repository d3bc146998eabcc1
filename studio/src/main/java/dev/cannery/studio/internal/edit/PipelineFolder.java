package dev.cannery.studio.internal.edit;

import dev.cannery.codegen.internal.tools.build.PipelineFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The only files that the studio reads for editing or writes: the project's pipelines, reached through no link. */
public final class PipelineFolder {
    private final Path folder;

    public PipelineFolder(Path folder) {
        this.folder = folder;
    }

    /** The pipelines' paths below the folder, with forward slashes. */
    public List<String> names() throws IOException {
        return List.copyOf(files().keySet());
    }

    /** A name is looked up among the files that are there, and never made into a path. */
    public Path path(String name) throws IOException {
        Path file = files().get(name);
        if (file == null) {
            throw new RefusedRequest(RefusedRequest.NOT_FOUND, "there is no pipeline '" + name + "'");
        }
        return file;
    }

    public String read(String name) throws IOException {
        try {
            return Files.readString(path(name));
        } catch (CharacterCodingException e) {
            throw new RefusedRequest(RefusedRequest.BAD_REQUEST, name + " is not UTF-8; save it as that");
        }
    }

    /** Replaces a file in one step, if it still has the text that the edit started from. */
    public synchronized void save(String name, String base, String text) throws IOException {
        Path file = path(name);
        Path staged = file.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            // The copy brings the file's permissions along.
            Files.copy(file, staged, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
            Files.writeString(
                    staged,
                    text,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC,
                    LinkOption.NOFOLLOW_LINKS);
            if (!Files.readString(file).equals(base)) {
                throw new RefusedRequest(
                        RefusedRequest.CONFLICT, name + " was changed meanwhile, so nothing was saved");
            }
            Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    private Map<String, Path> files() throws IOException {
        Map<String, Path> files = new LinkedHashMap<>();
        for (Path file : PipelineFiles.find(folder)) {
            Path relative = folder.relativize(file);
            if (file.toRealPath().equals(folder.toRealPath().resolve(relative))) {
                files.put(relative.toString().replace(File.separatorChar, '/'), file);
            }
        }
        return files;
    }
}
