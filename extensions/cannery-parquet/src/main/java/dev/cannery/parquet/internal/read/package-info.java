/** Reads Parquet: a footer gives shapes, a binding fits them to declared types, and readers fill cells from pages. */
@NullMarked
package dev.cannery.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
