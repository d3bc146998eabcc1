/** Connections, and what a database says of its tables. All that differs between databases is in a dialect. */
@NullMarked
package dev.cannery.jdbc.internal.database;

import org.jspecify.annotations.NullMarked;
