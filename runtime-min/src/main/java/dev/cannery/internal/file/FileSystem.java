package dev.cannery.internal.file;

import dev.cannery.api.file.StoredFile;
import dev.cannery.api.run.RunContext;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The files of this machine, or of one store, for one run. */
public interface FileSystem extends Closeable {
    /** The files that a path names: itself, those of a folder or those that match a glob. In name order. */
    List<StoredFile> find(RunContext context, String path) throws IOException;

    /** The file at exactly this path, if there is one. */
    Optional<StoredFile> file(String path) throws IOException;

    /** The version of a file that another process has found. If it is not to be had here, this fails or reading it does. */
    StoredFile file(String path, long size, String version) throws IOException;

    /** A new version of the file at a path. Nothing is touched until it is opened. */
    TargetFile create(RunContext context, String path) throws IOException;

    @Override
    default void close() throws IOException {}
}
