package dev.cannery.internal.file;

import java.io.IOException;
import java.io.OutputStream;

/** A file being written, which nobody sees until it is published. */
public interface Draft {
    /** The target's path as given, for messages. */
    String path();

    /** Called once. Closing the stream does all that can fail, short of publishing. */
    OutputStream open() throws IOException;

    /**
     * Called in place of {@link #open()} for rows that never end, which must be seen as they come: opens the target
     * itself. Flushing the stream makes its bytes as safe as the run's saved positions.
     */
    default Growing openInPlace() throws IOException {
        throw new IOException("its rows never end, and this kind of path cannot be appended to");
    }

    /** Puts the file, whose stream is closed, in the target's place at one stroke. */
    void publish() throws IOException;

    /** Removes all that was made, unless it was published. May be called at any time, and more than once. */
    void discard() throws IOException;

    /** A target that grows, and whether it is taken up where an earlier run left it. */
    record Growing(OutputStream out, boolean resumed) {}
}
