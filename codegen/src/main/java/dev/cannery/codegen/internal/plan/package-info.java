/** The plan: what phase two makes and all later phases read. It is immutable, fully typed and free of errors. */
@NullMarked
package dev.cannery.codegen.internal.plan;

import org.jspecify.annotations.NullMarked;
