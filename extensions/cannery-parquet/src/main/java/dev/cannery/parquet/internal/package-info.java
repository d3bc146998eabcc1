/** The format {@code parquet}. parquet-java writes the footer and reads the rarer encodings; files come from any store. */
@NullMarked
package dev.cannery.parquet.internal;

import org.jspecify.annotations.NullMarked;
