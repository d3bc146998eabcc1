/** The format {@code parquet}. parquet-java gives the metadata and the rarer encodings; files come from any store. */
@NullMarked
package dev.cannery.parquet.internal;

import org.jspecify.annotations.NullMarked;
