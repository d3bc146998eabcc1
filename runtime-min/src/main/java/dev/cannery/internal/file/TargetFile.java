package dev.cannery.internal.file;

import dev.cannery.api.file.PendingFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A {@link PendingFile} with what only some file systems can do: to be locked, to grow in place, to outlast a run. */
public interface TargetFile extends PendingFile {
    /** Whether what is written is seen at once, as in a pipe, so that there is no file to replace or to keep. */
    default boolean isDirect() {
        return false;
    }

    /** Keeps other runs that ask the same from writing the target until this one is discarded, if the store can. */
    default void claim() throws IOException {}

    /**
     * Called in place of {@link #open()} for rows that never end, which must be seen as they come: opens the target
     * itself. Flushing the stream makes its bytes as safe as the run's saved positions.
     *
     * @param foreign whether the target's rows must stay though no run that this one resumes has written them
     */
    default Growing openInPlace(boolean foreign) throws IOException {
        throw new IOException("its rows never end, and this kind of path cannot be appended to");
    }

    /**
     * Makes the file, whose stream is closed, outlast this run, so that a later one can publish it.
     *
     * @param owner the state folder that the receipt goes into
     * @return the {@linkplain dev.cannery.api.run.Sink#receipt() receipt}, or null if the store cannot do that
     */
    default @Nullable String setAside(Path owner) throws IOException {
        return null;
    }

    /** A target that grows, and whether it is taken up where an earlier run left it. */
    record Growing(OutputStream out, boolean resumed) {}
}
