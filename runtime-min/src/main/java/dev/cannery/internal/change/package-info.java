/**
 * Change streams as JSON messages. {@link dev.cannery.internal.change.ChangeReader} and
 * {@link dev.cannery.internal.change.ChangeWriter} handle one message at a time in any
 * {@link dev.cannery.internal.change.Dialect}, and {@link dev.cannery.internal.change.ChangePairs} serves every keyed
 * sink. Only {@link dev.cannery.internal.change.ChangeFormat} knows of files.
 */
@NullMarked
package dev.cannery.internal.change;

import org.jspecify.annotations.NullMarked;
