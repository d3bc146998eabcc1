package dev.cannery.internal.run;

import dev.cannery.api.run.RunException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The positions of a run's unbounded sources: in its {@link DurableState} if it has any, else in a file of their own. */
final class Checkpoint implements AutoCloseable {
    private static final String POSITIONS = "positions.properties";
    private static final String LOCK = "run.lock";

    private final @Nullable Path folder;
    private final Resources resources;
    private final Map<String, String> positions = new HashMap<>();
    private @Nullable DurableState state;
    private @Nullable FileChannel lock;
    private boolean moved;

    Checkpoint(Optional<Path> folder, Resources resources) {
        this.folder = folder.orElse(null);
        this.resources = resources;
    }

    /** Keeps other runs out of the folder until this one ends. */
    void lock() {
        if (folder == null || lock != null) {
            return;
        }
        try {
            lock = FileChannel.open(
                    Files.createDirectories(folder).resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new RunException("another run is using --state " + folder);
            }
        } catch (IOException | OverlappingFileLockException e) {
            throw new RunException("cannot use --state " + folder + ": " + e, e);
        }
    }

    /** Reads what the last run left. Positions without their state, or state without its positions, would lose rows. */
    void load() {
        if (folder == null) {
            return;
        }
        state = resources.find(DurableState.class, DurableState.FILE);
        if (lock != null && Files.exists(folder.resolve(state == null ? DurableState.FILE : POSITIONS))) {
            throw new RunException(
                    "--state " + folder + " was written by a pipeline " + (state == null ? "with" : "without")
                            + " a nest; give --state an empty folder to start from the beginning");
        }
        positions.putAll(state == null ? StateFile.read(folder.resolve(POSITIONS)) : state.load());
    }

    @Nullable
    String position(String source) {
        return positions.get(source);
    }

    void advance(String source, @Nullable String position) {
        moved |= position != null && !position.equals(positions.put(source, position));
    }

    void prepare() {
        try {
            if (state != null) {
                state.prepare();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void commit() {
        try {
            if (state != null) {
                state.commit(positions);
            } else if (folder != null && moved) {
                StateFile.write(folder.resolve(POSITIONS), positions);
            }
            moved = false;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private RunException failure(IOException cause) {
        return new RunException("cannot write under --state " + folder + ": " + cause, cause);
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
