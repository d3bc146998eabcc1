/** Runs on GraalJS the scripts that are not compiled. Values pass through the same code as those of compiled scripts. */
@NullMarked
package dev.cannery.js.internal;

import org.jspecify.annotations.NullMarked;
