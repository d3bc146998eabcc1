/** What the OpenAI protocols share: the key, the limits on requests, the retries, and the form of an error. */
@NullMarked
package dev.cannery.ai.internal.http;

import org.jspecify.annotations.NullMarked;
