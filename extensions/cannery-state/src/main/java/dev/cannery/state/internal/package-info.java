/** {@code nest} on change streams, and the store in which it keeps both tables. */
@NullMarked
package dev.cannery.state.internal;

import org.jspecify.annotations.NullMarked;
