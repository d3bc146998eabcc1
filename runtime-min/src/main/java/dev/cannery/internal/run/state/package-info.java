/**
 * What a run keeps under {@code --state}: the positions of its sources, and a commit that was cut short.
 */
@NullMarked
package dev.cannery.internal.run.state;

import org.jspecify.annotations.NullMarked;
