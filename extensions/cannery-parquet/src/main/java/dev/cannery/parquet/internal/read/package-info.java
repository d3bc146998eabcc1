/**
 * Reads Parquet: a footer gives shapes, a binding fits them to declared types, decoders turn pages into
 * vectors a batch at a time, and readers fill cells from those.
 */
@NullMarked
package dev.cannery.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
