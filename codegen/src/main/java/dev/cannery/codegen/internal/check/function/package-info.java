/** Finds the functions of CEL, SQL and JavaScript, built in or from plugins; checks a call, and types its result. */
@NullMarked
package dev.cannery.codegen.internal.check.function;

import org.jspecify.annotations.NullMarked;
