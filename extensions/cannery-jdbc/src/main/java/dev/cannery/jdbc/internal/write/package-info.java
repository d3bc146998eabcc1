/** The sink: the shared transaction, the comparison with the table, and batches that can be replayed. */
@NullMarked
package dev.cannery.jdbc.internal.write;

import org.jspecify.annotations.NullMarked;
