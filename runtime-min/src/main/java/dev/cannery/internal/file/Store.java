package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A place where files live. List an implementation in {@code META-INF/services/dev.cannery.internal.file.Store}, and
 * {@code file} takes paths of its schemes. It lives as long as the run.
 */
public interface Store extends AutoCloseable {
    /** What stands before {@code ://} in its paths. */
    List<String> schemes();

    /** The files that a path names: itself, those of a folder or those that match a glob. In name order. */
    List<StoredFile> find(RunContext context, String path) throws IOException;

    /** The file at exactly this path, if there is one. Throws {@link AccessDeniedException} if the store will not say. */
    Optional<StoredFile> file(String path) throws IOException;

    /** A new version of the file at a path. Nothing is touched until it is {@linkplain PendingFile#open() opened}. */
    PendingFile draft(RunContext context, String path) throws IOException;

    @Override
    default void close() throws IOException {}
}
