package dev.cannery.internal.file;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Puts one file in another's place at one stroke. */
public final class Renames {
    private Renames() {}

    /** Returns once the new name is on disk. Windows cannot open a folder to force it. */
    public static void durably(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        if (File.separatorChar == '/') {
            try (FileChannel entries =
                    FileChannel.open(requireNonNull(to.toAbsolutePath().getParent()))) {
                entries.force(true);
            }
        }
    }
}
