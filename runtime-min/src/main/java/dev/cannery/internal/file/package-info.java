/**
 * The {@code file} source and sink. A {@link dev.cannery.internal.file.Store} says where bytes live and a
 * {@link dev.cannery.internal.file.Format} what they mean; both are found by {@code ServiceLoader}.
 */
@NullMarked
package dev.cannery.internal.file;

import org.jspecify.annotations.NullMarked;
