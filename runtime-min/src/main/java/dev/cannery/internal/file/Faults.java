package dev.cannery.internal.file;

import dev.cannery.api.run.RunException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Words an I/O fault as what was being done, to which file, and the cause. */
public final class Faults {
    private Faults() {}

    public static RunException reading(String path, IOException cause) {
        return new RunException(
                "cannot read " + (path.equals("-") ? "standard input" : path) + ": " + why(cause), cause);
    }

    public static RunException writing(String path, IOException cause) {
        return new RunException(
                "cannot write " + (path.equals("-") ? "standard output" : path) + ": " + why(cause), cause);
    }

    /** The fault of a file that is no longer the version that was found. */
    public static IOException changed() {
        return new IOException("it was changed or removed while it was being read");
    }

    /** The cause in the user's words. */
    public static String why(IOException cause) {
        if (cause instanceof FileSystemException fault) {
            if (fault.getReason() != null) {
                return fault.getReason();
            } else if (fault instanceof NoSuchFileException) {
                return "no such file or folder (" + Path.of(fault.getFile()).toAbsolutePath() + ")";
            } else if (fault instanceof AccessDeniedException) {
                return "permission denied";
            } else if (fault instanceof FileAlreadyExistsException) {
                return fault.getFile() + " is not a folder";
            }
        } else if (cause instanceof EOFException) {
            return "the gzip data is truncated: it ends unexpectedly";
        } else if (cause instanceof ZipException) {
            return "the gzip data is corrupt: " + cause.getMessage();
        }
        return cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }
}
