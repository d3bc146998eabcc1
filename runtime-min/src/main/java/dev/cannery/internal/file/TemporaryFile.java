package dev.cannery.internal.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hidden file that its maker keeps locked. The system drops the lock when the process dies, however it dies, so a
 * file of this kind that can be locked belongs to nobody.
 */
final class TemporaryFile {
    private static final String PREFIX = ".cannery-";
    private static final String SUFFIX = ".tmp";

    /** This process's own. They must not even be opened, since closing any handle on a file drops all its locks. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    final Path path;
    final FileChannel channel;

    private TemporaryFile(Path folder, String id) throws IOException {
        String name = PREFIX.concat(id).concat(SUFFIX);
        path = folder.resolve(name);
        if (!OWN.add(name)) {
            throw new FileAlreadyExistsException(name);
        }
        try {
            channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            OWN.remove(name);
            throw e;
        }
    }

    /** Makes one, after clearing those that dead runs have left in the folder. */
    static TemporaryFile in(Path folder) throws IOException {
        return in(folder, Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** As {@link #in(Path)}, but throws {@link FileAlreadyExistsException} if a live run has a file of this id. */
    static TemporaryFile in(Path folder, String id) throws IOException {
        String[] names = folder.toFile().list();
        for (int i = 0; names != null && i < names.length; i++) {
            if (names[i].startsWith(PREFIX) && names[i].endsWith(SUFFIX) && !OWN.contains(names[i])) {
                deleteIfOrphaned(folder.resolve(names[i]));
            }
        }
        TemporaryFile file = new TemporaryFile(folder, id);
        // Another run may have taken it for an orphan in the instant before it was locked.
        while (!file.lock()) {
            file.delete();
            file = new TemporaryFile(folder, id);
        }
        return file;
    }

    private boolean lock() {
        try {
            return channel.tryLock() != null && Files.exists(path);
        } catch (IOException e) {
            // A file system without locks: then no other run can lock the file and take it for an orphan.
            return true;
        }
    }

    private static void deleteIfOrphaned(Path file) {
        try (FileChannel orphan = FileChannel.open(file, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS)) {
            if (orphan.tryLock(0, Long.MAX_VALUE, true) != null) {
                Files.delete(file);
            }
        } catch (IOException | OverlappingFileLockException e) {
            // It is gone already, or is not this run's to remove.
        }
    }

    /** Closes the file, and deletes it unless it was moved away. */
    void delete() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
        } finally {
            OWN.remove(path.getFileName().toString());
        }
    }
}
