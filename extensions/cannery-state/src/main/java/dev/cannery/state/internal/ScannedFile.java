package dev.cannery.state.internal;

import java.nio.file.Path;
import java.util.Map;
import org.h2.mvstore.SingleFileStore;

/**
 * An MVStore file that is searched whole for its last commit when it is opened.
 *
 * <p>A commit is one chunk, written wherever there is room. Unless the store was closed in order, MVStore looks for the
 * last chunk only at the file's end and along the links from the one that the header names. Version 2.5.252 writes the
 * header before it takes note of the new chunk, so one that fills a gap cannot be reached, and the store opens at an
 * older commit without a word. The search reads only the edges of chunks and the gaps, and needs no header at all.
 * MVStore's own {@code recoveryMode} searches too, but also reads a damaged page as an empty one.
 */
final class ScannedFile extends SingleFileStore {
    ScannedFile(Path file, int cacheMegabytes) {
        super(Map.of("cacheSize", cacheMegabytes));
        open(file.toAbsolutePath().toString(), false, (char[]) null);
    }

    @Override
    protected void readStoreHeader(boolean recoveryMode) {
        super.readStoreHeader(true);
    }
}
