/** The one byte form of a row that outlives its call, and keys whose bytes compare as their values do. */
@NullMarked
package dev.cannery.internal.store.pack;

import org.jspecify.annotations.NullMarked;
