/** The goals. Each only hands Maven's project to the compiler, and the compiler's words back to Maven. */
@NullMarked
package dev.cannery.maven.internal;

import org.jspecify.annotations.NullMarked;
