/** What the built-in factories share. */
@NullMarked
package dev.cannery.internal.factory;

import org.jspecify.annotations.NullMarked;
