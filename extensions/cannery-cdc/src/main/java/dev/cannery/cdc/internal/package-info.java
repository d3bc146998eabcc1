/** The {@code cdc} source: it follows a log, and reads a table again whenever the log cannot say what became of it. */
@NullMarked
package dev.cannery.cdc.internal;

import org.jspecify.annotations.NullMarked;
