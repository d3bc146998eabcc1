/** Writes Parquet: each thread shreds rows into columns, which gather into row groups and are encoded in parallel. */
@NullMarked
package dev.cannery.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
