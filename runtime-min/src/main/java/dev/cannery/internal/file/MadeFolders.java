package dev.cannery.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** The folders that one run has made, so that whichever of its sinks is the last to give up can remove them. */
final class MadeFolders {
    private final Set<Path> made = new HashSet<>();

    synchronized void make(Path folder) throws IOException {
        for (Path missing = folder; missing != null && !Files.exists(missing); missing = missing.getParent()) {
            made.add(missing);
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** Removes a folder and then its parents, as long as they are empty and were made by this run. */
    synchronized void unmake(Path folder) {
        Path current = folder;
        while (current != null && made.contains(current) && (current.toFile().delete() || !Files.exists(current))) {
            current = current.getParent();
        }
    }
}
