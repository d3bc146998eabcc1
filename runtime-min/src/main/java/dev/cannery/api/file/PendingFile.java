package dev.cannery.api.file;

import java.io.IOException;
import java.io.OutputStream;

/** A new version of a file in a {@link Store}, which nobody sees until it is published. */
public interface PendingFile {
    /** Called once. Closing the stream does all that can fail, short of publishing. */
    OutputStream open() throws IOException;

    /** Puts the file, whose stream is closed, in the place of the old version in one step. */
    void publish() throws IOException;

    /** Removes all that was made, unless it was published. May be called at any time, and more than once. */
    void discard() throws IOException;
}
