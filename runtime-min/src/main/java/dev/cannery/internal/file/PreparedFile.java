package dev.cannery.internal.file;

import dev.cannery.api.run.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A whole new version of a local file, which waits beside it for the run to commit. Unlike a temporary file it outlasts
 * a kill, since the rows in it may already count as delivered.
 *
 * @param name its own name in the target's folder
 * @param targetSize the size of the target that it was made from, or -1 if there was none
 */
record PreparedFile(String name, long targetSize, Path target) {
    /** One owner's has the same name each time, so that one which was never committed is overwritten. */
    static PreparedFile of(Path target, Path owner) throws IOException {
        int id = (owner.toAbsolutePath() + "\n" + target.getFileName()).hashCode();
        return new PreparedFile(".cannery-" + Integer.toHexString(id) + ".prepared", size(target), target);
    }

    static PreparedFile ofReceipt(String receipt) {
        String[] parts = receipt.split(" ", 3);
        return new PreparedFile(parts[0], Long.parseLong(parts[1]), Path.of(parts[2]));
    }

    private static long size(Path target) throws IOException {
        return Files.exists(target) ? Files.size(target) : -1;
    }

    String receipt() {
        return name + " " + targetSize + " " + target;
    }

    Path path() {
        return target.resolveSibling(name);
    }

    /** Does nothing if it has been published already. */
    void publish() throws IOException {
        if (!Files.exists(path()) && !Files.exists(target)) {
            throw new IOException(
                    "an interrupted run has written its rows to it or to " + path() + ", and both are gone;"
                            + " put the one back or, if the rows have been taken, make an empty file of its name");
        } else if (!Files.exists(path())) {
            return;
        } else if (size(target) != targetSize) {
            throw new IOException("it has changed since an interrupted run prepared its next version, " + path()
                    + "; take that run's rows from there, delete it, and run again");
        }
        DurableFiles.rename(path(), target);
    }
}
