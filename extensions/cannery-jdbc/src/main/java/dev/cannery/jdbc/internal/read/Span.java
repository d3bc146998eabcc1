package dev.cannery.jdbc.internal.read;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One of the ranges into which {@code partition_by} cuts a relation.
 *
 * @param relation the relation's index
 * @param above the value that its own exceed, or null in the first range
 * @param upTo the greatest value that it may hold, or null in the last range
 * @param ofNulls whether it has the rows with no value, and no others
 */
record Span(int relation, @Nullable Object above, @Nullable Object upTo, boolean ofNulls) implements Serializable {}
