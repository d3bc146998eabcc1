/**
 * Keeps the targets of endless change streams true to their sources. A <em>resync</em> reads some tables again, and then
 * deletes from each target the rows whose keys did not come.
 */
@NullMarked
package dev.cannery.internal.run.resync;

import org.jspecify.annotations.NullMarked;
