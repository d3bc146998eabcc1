/** PostgreSQL's logical replication. */
@NullMarked
package dev.cannery.cdc.internal.postgres;

import org.jspecify.annotations.NullMarked;
