package dev.cannery.internal.file;

import java.io.IOException;
import java.io.OutputStream;

/** A file being written, which nobody sees until it is published. */
public interface Draft {
    /** The target's path as given, for messages. */
    String path();

    /** Called once. Closing the stream does all that can fail, short of publishing. */
    OutputStream open() throws IOException;

    /** Puts the file, whose stream is closed, in the target's place at one stroke. */
    void publish() throws IOException;

    /** Removes all that was made, unless it was published. May be called at any time, and more than once. */
    void discard() throws IOException;
}
