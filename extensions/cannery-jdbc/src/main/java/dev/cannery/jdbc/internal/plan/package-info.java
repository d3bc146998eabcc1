/** The build's half of the {@code jdbc} source and sink. */
@NullMarked
package dev.cannery.jdbc.internal.plan;

import org.jspecify.annotations.NullMarked;
