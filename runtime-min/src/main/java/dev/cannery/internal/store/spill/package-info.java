/**
 * Holds more than fits in memory. Everything is a {@link dev.cannery.internal.store.spill.Tape} of entries, whose pages stay
 * in the heap while the run's budget lasts and go to one temporary file after that.
 */
@NullMarked
package dev.cannery.internal.store.spill;

import org.jspecify.annotations.NullMarked;
