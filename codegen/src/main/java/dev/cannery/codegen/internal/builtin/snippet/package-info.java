/** The {@code java} transform: a user's statements, in a class that the build writes around them. */
@NullMarked
package dev.cannery.codegen.internal.builtin.snippet;

import org.jspecify.annotations.NullMarked;
