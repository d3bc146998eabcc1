/** Writes Parquet: each thread shreds rows into columns, which are encoded in parallel and gather into row groups. */
@NullMarked
package dev.cannery.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
