/**
 * Reads sources whose rows never end, and commits between their splits.
 */
@NullMarked
package dev.cannery.internal.run.stream;

import org.jspecify.annotations.NullMarked;
