package dev.cannery.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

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

    /** Creates a file, or closes the one that exists to others. */
    public static Path file(Path file) throws IOException {
        return Files.exists(file) ? restrict(file, "rw-------") : create(file);
    }

    private static Path create(Path file) throws IOException {
        Files.newByteChannel(file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), attributes(file))
                .close();
        return file;
    }

    /** Creates a folder, or closes the one that exists to others. */
    public static Path folder(Path folder) throws IOException {
        return restrict(Files.createDirectories(folder), "rwx------");
    }

    private static Path restrict(Path path, String permissions) throws IOException {
        return isPosix(path) ? Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions)) : path;
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
