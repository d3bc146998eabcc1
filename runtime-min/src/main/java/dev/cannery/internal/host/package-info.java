/** The context in which a transform's runtime runs, whether fused, as an operator or on an engine. */
@NullMarked
package dev.cannery.internal.host;

import org.jspecify.annotations.NullMarked;
