/**
 * The flag {@code --verify}, which compares what a run would write with what its targets hold.
 */
@NullMarked
package dev.cannery.internal.run.verify;

import org.jspecify.annotations.NullMarked;
