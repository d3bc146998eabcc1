/** The options and factories of {@code llm}, {@code classify}, {@code embed} and {@code chunk}. */
@NullMarked
package dev.cannery.ai.internal.plan;

import org.jspecify.annotations.NullMarked;
