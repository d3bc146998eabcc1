package dev.cannery.internal.store.spill;

import dev.cannery.internal.file.OwnerOnly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Makes the files that hold spilled pages. */
final class SpillFiles {
    private static final String PREFIX = "cannery-";
    private static final String SUFFIX = ".spill";

    private SpillFiles() {}

    /**
     * On POSIX systems the JDK unlinks such a file as it opens it, so only a kill in that instant leaves one behind.
     * Nobody needs its name, so whichever are found may go.
     */
    static FileChannel open() throws IOException {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        String[] names = folder.toFile().list();
        for (int i = 0; names != null && i < names.length; i++) {
            if (names[i].startsWith(PREFIX) && names[i].endsWith(SUFFIX)) {
                folder.resolve(names[i]).toFile().delete();
            }
        }
        return FileChannel.open(
                folder.resolve(
                        PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX),
                Set.of(
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE),
                OwnerOnly.attributes(folder));
    }
}
