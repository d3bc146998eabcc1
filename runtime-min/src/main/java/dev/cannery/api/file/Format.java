package dev.cannery.api.file;

import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Planning;
import dev.cannery.api.plan.Provider;
import java.util.List;

/** What an {@link InputFormat} and an {@link OutputFormat} say of themselves. One instance serves many threads. */
public sealed interface Format extends Provider permits InputFormat, OutputFormat {
    /** The value of the option {@code format}. It is part of users' pipelines, so it must never change. */
    String name();

    /** The extensions that imply this format, in lower case and without their dot. By default its name. */
    default List<String> extensions() {
        return List.of(name());
    }

    /** The keys of the {@linkplain FormatOptions options} that it heeds. Any other is a build error. */
    default List<String> options() {
        return List.of();
    }

    /** Whether its rows have kinds: a source of it is a change stream, and a sink of it takes one. */
    default boolean holdsChanges() {
        return false;
    }

    /**
     * Reports, at build time, an option or a column that it cannot work with. It is not asked if a param or a folder lets the
     * run choose it, so its source and its sink must refuse the same.
     */
    default void check(FormatOptions options, Table table, Planning planning) {}
}
