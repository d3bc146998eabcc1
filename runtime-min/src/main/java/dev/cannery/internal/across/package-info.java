/** The runtimes of the built-in transforms across rows. Each is written to a shape, and none knows whether it spills. */
@NullMarked
package dev.cannery.internal.across;

import org.jspecify.annotations.NullMarked;
