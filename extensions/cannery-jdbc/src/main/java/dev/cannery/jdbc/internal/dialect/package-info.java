/** One class for each database. */
@NullMarked
package dev.cannery.jdbc.internal.dialect;

import org.jspecify.annotations.NullMarked;
