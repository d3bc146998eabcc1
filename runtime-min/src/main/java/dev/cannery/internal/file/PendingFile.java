package dev.cannery.internal.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file being written, which nobody sees until it is published. */
public interface PendingFile {
    /** The target's path as given, for messages. */
    String path();

    /** Whether what is written is seen at once, as in a pipe, so that there is no file to replace or to keep. */
    default boolean isDirect() {
        return false;
    }

    /** Keeps other runs that ask the same from writing the target until this draft is discarded, if the store can. */
    default void claim() throws IOException {}

    /** Called once. Closing the stream does all that can fail, short of publishing. */
    OutputStream open() throws IOException;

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

    /** Puts the file, whose stream is closed, in the target's place at one stroke. */
    void publish() throws IOException;

    /** Removes all that was made, unless it was published. May be called at any time, and more than once. */
    void discard() throws IOException;

    /** A target that grows, and whether it is taken up where an earlier run left it. */
    record Growing(OutputStream out, boolean resumed) {}
}
