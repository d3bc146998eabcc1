/**
 * Change streams as JSON messages. {@link dev.cannery.internal.format.change.ChangeReader} and
 * {@link dev.cannery.internal.format.change.ChangeWriter} handle one message at a time in any
 * {@link dev.cannery.internal.format.change.MessageDialect}, and {@link dev.cannery.api.run.ChangePairs} serves every keyed
 * sink. Only {@link dev.cannery.internal.format.change.ChangeInputFormat} knows of files.
 */
@NullMarked
package dev.cannery.internal.format.change;

import org.jspecify.annotations.NullMarked;
