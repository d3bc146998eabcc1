package dev.cannery.internal.file;

import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.RunException;
import java.util.Locale;
import java.util.function.Supplier;

/** The file systems that a node's path can lead to, as far as the build could tell. */
public interface FileSystems {
    /** The run's one file system for this path. */
    FileSystem of(RunContext context, String path);

    /** What stands before {@code ://} in a path, or the empty string. */
    static String scheme(String path) {
        int end = path.indexOf("://");
        return end < 0 || path.indexOf('/') < end ? "" : path.substring(0, end).toLowerCase(Locale.ROOT);
    }

    /** This machine's alone. */
    record Local() implements FileSystems, Supplier<LocalFileSystem> {
        @Override
        public FileSystem of(RunContext context, String path) {
            if (!scheme(path).isEmpty()) {
                throw new RunException("this jar cannot reach " + scheme(path)
                        + ":// paths; s3:// needs the dependency cannery-s3," + " and hdfs:// cannery-hdfs");
            }
            return context.shared(LocalFileSystem.class, "", this);
        }

        @Override
        public LocalFileSystem get() {
            return new LocalFileSystem();
        }
    }
}
