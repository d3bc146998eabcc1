/**
 * What the {@code file} source and sink can be taught. A {@link dev.cannery.api.file.Store} says where bytes live, and a
 * {@link dev.cannery.api.file.Format} what they mean; any format works in any store.
 */
@NullMarked
package dev.cannery.api.file;

import org.jspecify.annotations.NullMarked;
