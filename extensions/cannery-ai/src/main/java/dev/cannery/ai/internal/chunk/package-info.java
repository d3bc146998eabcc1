/** The runtime of {@code chunk}. */
@NullMarked
package dev.cannery.ai.internal.chunk;

import org.jspecify.annotations.NullMarked;
