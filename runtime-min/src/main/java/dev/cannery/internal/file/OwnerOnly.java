package dev.cannery.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and folders that only their owner may read, since state and spills hold users' rows. */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** The attributes with which to create such a file. */
    public static FileAttribute<?>[] attributes(Path file) {
        return isPosix(file)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
    }

    /** Creates a folder, or closes the one that exists to others. */
    public static Path folder(Path folder) throws IOException {
        Files.createDirectories(folder);
        return isPosix(folder)
                ? Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"))
                : folder;
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
