/** The {@code cdc} source, on Debezium's embedded engine. */
@NullMarked
package dev.cannery.cdc.internal;

import org.jspecify.annotations.NullMarked;
