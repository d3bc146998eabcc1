package dev.cannery.internal.file;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Source;
import java.io.IOException;
import java.util.List;

/** A format of which several processes can read one file. */
public interface DivisibleFormat extends Format {
    /** Describes a file's pieces of about this size, in order; or gives none if it can only be read whole. */
    List<byte[]> cut(RunContext context, ReadOptions options, Table table, StoredFile file, long size)
            throws IOException;

    /** The runtime that reads one such piece. */
    Source<?> source(RunContext context, ReadOptions options, Table table, StoredFile file, byte[] piece);
}
