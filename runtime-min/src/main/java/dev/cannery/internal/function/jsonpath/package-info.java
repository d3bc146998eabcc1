/** JSONPath (RFC 9535), and the runtime of the transform {@code json_path}. */
@NullMarked
package dev.cannery.internal.function.jsonpath;

import org.jspecify.annotations.NullMarked;
