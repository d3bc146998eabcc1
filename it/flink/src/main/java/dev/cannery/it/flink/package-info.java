/** The benchmark's other contender. */
@NullMarked
package dev.cannery.it.flink;

import org.jspecify.annotations.NullMarked;
