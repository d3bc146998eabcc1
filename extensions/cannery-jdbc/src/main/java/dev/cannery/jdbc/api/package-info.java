/**
 * The public API of {@code cannery-jdbc}. To teach it another database, extend {@link dev.cannery.jdbc.api.GenericDialect}. To
 * write a connector of your own over a database, as {@code cdc} is, start from {@link dev.cannery.jdbc.api.Access}.
 */
@NullMarked
package dev.cannery.jdbc.api;

import org.jspecify.annotations.NullMarked;
