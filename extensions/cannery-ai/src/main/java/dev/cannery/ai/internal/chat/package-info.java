/** The runtime of {@code llm} and {@code classify}, on the chat completions protocol. */
@NullMarked
package dev.cannery.ai.internal.chat;

import org.jspecify.annotations.NullMarked;
