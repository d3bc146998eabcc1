/** The runtimes of built-in transforms that are written on the public plugin API alone. */
@NullMarked
package dev.cannery.internal.transform;

import org.jspecify.annotations.NullMarked;
