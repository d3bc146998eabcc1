package dev.cannery.internal.file;

import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Sink;
import dev.cannery.api.run.Source;
import java.util.List;
import java.util.Optional;

/**
 * A kind of file. List an implementation in {@code META-INF/services/dev.cannery.internal.file.Format}, and
 * {@code file} can read and write it. Most are {@link TextFormat}s.
 */
public interface Format {
    /** The value of the option {@code format}. */
    String name();

    /** The extensions that imply this format, in lower case and without their dot. */
    List<String> extensions();

    /** Whether its rows have kinds: a source of it is a change stream, and a sink of it takes one. */
    default boolean holdsChanges() {
        return false;
    }

    /** Whether rows can be added at the end of such a file. Only a {@link TextFormat} may say so. */
    default boolean canAppend() {
        return false;
    }

    /** The keys of the {@link ReadOptions} that it heeds, besides {@code path} and {@code format}. */
    List<String> readOptions();

    /** The keys of the {@link WriteOptions} that it heeds, besides {@code path} and {@code format}. */
    List<String> writeOptions();

    /** Reports, at build time, what it cannot read. */
    default void check(ReadOptions options, Table table, Planning planning) {}

    /** Reports, at build time, what it cannot write. */
    default void check(WriteOptions options, Table table, Planning planning) {}

    /** The columns that a file declares, if files of this format do. Else they must be guessed from its values. */
    default Optional<Schema> schema(StoredFile file) {
        return Optional.empty();
    }

    /** The runtime that reads these files, in order. */
    Source<?> source(RunContext context, ReadOptions options, Table table, List<StoredFile> files);

    /** The runtime that writes this draft, and in the end publishes or discards it. */
    Sink sink(RunContext context, WriteOptions options, Table table, PendingFile draft);
}
