/** Compresses and decompresses pages. Snappy, which most files use, has code of its own; libraries do the rest. */
@NullMarked
package dev.cannery.parquet.internal.codec;

import org.jspecify.annotations.NullMarked;
