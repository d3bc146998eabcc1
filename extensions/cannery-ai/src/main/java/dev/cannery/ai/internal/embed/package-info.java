/** The runtime of {@code embed}, on the embeddings protocol or in this process. */
@NullMarked
package dev.cannery.ai.internal.embed;

import org.jspecify.annotations.NullMarked;
