package dev.cannery.api.file;

import dev.cannery.api.plan.Provider;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Files across a network, at paths such as {@code s3://bucket/key}. Folders, globs, hidden names and reading ahead are
 * done for it. List an implementation in {@code META-INF/services/dev.cannery.api.file.Store}.
 *
 * <p>A path comes whole and as it was written: it is no URI, and nothing in it is escaped. One instance serves all threads
 * of a run. The build makes one too, so connect on first use. Messages need not repeat the path.
 *
 * <pre>{@code
 * public List<String> schemes() { return List.of("vault"); }
 *
 * public Status stat(String path) throws IOException {
 *     Blob blob = client().find(path).orElseThrow(() -> new FileNotFoundException("no such blob"));
 *     return new Status(path, blob.size(), blob.etag());
 * }
 * }</pre>
 */
public interface Store extends Provider, Closeable {
    /**
     * One version of a file, or a folder.
     *
     * @param path whole, with its scheme; a folder's ends in a slash
     * @param version together with the size, tells this content from any other that the path has had, in any process
     */
    record Status(String path, long size, String version) {
        public static Status folder(String path) {
            return new Status(path, 0, "");
        }

        public boolean isFolder() {
            return path.endsWith("/");
        }
    }

    /** The bytes of one version of a file, for several threads at once. */
    @FunctionalInterface
    interface Ranges extends Closeable {
        /**
         * Fills the start of an array with this many bytes, all of which lie within the file.
         *
         * @throws FileNotFoundException if that version has been changed or removed
         */
        void read(long position, byte[] into, int count) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    /** What stands before {@code ://} in its paths, in lower case. */
    List<String> schemes();

    /**
     * The file at exactly this path.
     *
     * @throws FileNotFoundException if there is none, in the store's own words
     * @throws java.nio.file.AccessDeniedException if the store will not say
     */
    Status stat(String path) throws IOException;

    /**
     * The files and folders in a folder, in any order; or nothing if there is no such folder. The two hints may be ignored.
     *
     * @param folder its path, with the slash
     * @param prefix names that start otherwise are not wanted
     * @param deep the files of all subfolders may be given in place of those folders
     */
    Optional<List<Status>> list(String folder, String prefix, boolean deep) throws IOException;

    /**
     * Opens the version of a file that this store has found, perhaps in another process.
     *
     * @throws FileNotFoundException if it has been changed or removed
     */
    Ranges open(Status file) throws IOException;

    /** A new version of the file at a path. Nothing is touched until it is {@linkplain PendingFile#open() opened}. */
    PendingFile create(String path) throws IOException;

    @Override
    default void close() throws IOException {}
}
