/** The source: what to select, how to stream it, and where an incremental read left off. */
@NullMarked
package dev.cannery.jdbc.internal.read;

import org.jspecify.annotations.NullMarked;
