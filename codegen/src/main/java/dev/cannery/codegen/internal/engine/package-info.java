/** What a jar is built to run on, and what a pipeline may not ask of a cluster. */
@NullMarked
package dev.cannery.codegen.internal.engine;

import org.jspecify.annotations.NullMarked;
