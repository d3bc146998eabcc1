package dev.cannery.internal.run.state;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.run.DurableFiles;
import dev.cannery.api.run.RunException;
import dev.cannery.internal.run.Resources;
import dev.cannery.internal.run.ResyncHooks;
import dev.cannery.internal.run.Sinks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Saves the positions of a run's sources: in its {@link DurableState} if it has one, so that both move in one step, and
 * else in a file of their own.
 */
public final class Checkpoint {
    private static final String POSITIONS = "positions.properties";
    private static final String PENDING = "pending-commit.properties";

    private final @Nullable Path folder;
    private final Resources resources;
    private final Map<String, String> positions = new HashMap<>();
    private @Nullable DurableState state;
    private boolean moved;

    public Checkpoint(Optional<Path> folder, Resources resources) {
        this.folder = folder.orElse(null);
        this.resources = resources;
    }

    /** Settles the commit in which an earlier run ended, if one did. */
    public void recover(Sinks sinks) {
        if (folder == null) {
            return;
        }
        Optional<PendingCommit> pending = PendingCommit.read(folder.resolve(PENDING));
        if (pending.isPresent()) {
            positions.putAll(pending.get().positions());
            moved = sinks.recover(pending.get().receipts());
            commit();
            positions.clear();
        }
    }

    /** Reads what the last run left. Positions without their state, or state without its positions, would lose rows. */
    public void load(boolean hasPositions, ResyncHooks resyncs) {
        if (folder == null) {
            return;
        }
        state = resources.find(DurableState.class, DurableState.FILE);
        if (state == null && hasPositions && Files.exists(folder.resolve(DurableState.FILE))) {
            throw misfit("with");
        }
        Map<String, String> own = DurableFiles.read(folder.resolve(POSITIONS));
        if (state == null) {
            positions.putAll(own);
            return;
        }
        positions.putAll(state.load(resyncs::rebuilds));
        if (hasPositions && positions.isEmpty() && !own.isEmpty()) {
            // The pipeline has gained its first nest.
            if (!state.nodes().stream().allMatch(resyncs::rebuilds)) {
                throw misfit("without");
            }
            positions.putAll(own);
        }
    }

    private RunException misfit(String with) {
        return new RunException("--state " + folder + " was written by a pipeline " + with
                + " a nest; give --state an empty folder to start from the beginning");
    }

    public @Nullable String position(String source) {
        return positions.get(source);
    }

    public void advance(String source, @Nullable String position) {
        moved |= position != null && !position.equals(positions.put(source, position));
    }

    public void prepare() {
        try {
            if (state != null) {
                state.prepare();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Whether a later run could finish this one's commit. It could not make up for what a nest has not saved. */
    public boolean canRecover() {
        return folder != null && state == null;
    }

    /** Called before the sinks that gave these receipts commit. */
    public void begin(Map<String, String> receipts) {
        new PendingCommit(positions, receipts).write(requireNonNull(folder).resolve(PENDING));
    }

    /** Called after all sinks have committed. */
    public void commit() {
        try {
            if (state != null) {
                state.commit(positions);
            } else if (folder != null && moved) {
                DurableFiles.write(folder.resolve(POSITIONS), positions);
            }
            moved = false;
            if (folder != null) {
                Files.deleteIfExists(folder.resolve(PENDING));
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private RunException failure(IOException cause) {
        return new RunException("cannot write under --state " + folder + ": " + cause, cause);
    }
}
