/** The named functions that SQL and CEL share, built in or from plugins: finds one, checks a call and types its result. */
@NullMarked
package dev.cannery.codegen.internal.check.function;

import org.jspecify.annotations.NullMarked;
