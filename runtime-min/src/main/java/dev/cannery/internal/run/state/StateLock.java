package dev.cannery.internal.run.state;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.file.OwnerOnly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps other runs out of a {@code --state} folder. The system drops the lock however the process ends. */
public final class StateLock implements AutoCloseable {
    /** The folders of this process's runs. Their lock files must not even be opened: closing any handle drops the lock. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private @Nullable FileChannel channel;

    private StateLock(Path folder) {
        this.folder = folder;
    }

    /** Locks a folder, which is made if it is missing. */
    public static StateLock on(Path folder) {
        try {
            Path real = (Files.isDirectory(folder) ? folder : OwnerOnly.folder(folder)).toRealPath();
            StateLock lock = new StateLock(real);
            if (HELD.add(real) && lock.take()) {
                return lock;
            }
        } catch (IOException e) {
            throw RunException.of("cannot use --state " + folder, e);
        }
        throw new RunException("another run is using --state " + folder);
    }

    private boolean take() throws IOException {
        boolean taken = false;
        try {
            channel =
                    FileChannel.open(DurableFiles.createPrivate(folder.resolve("run.lock")), StandardOpenOption.WRITE);
            taken = channel.tryLock() != null;
            return taken;
        } finally {
            if (!taken) {
                close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD.remove(folder);
        }
    }
}
