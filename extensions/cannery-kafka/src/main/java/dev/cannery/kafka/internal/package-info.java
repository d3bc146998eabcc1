/** The {@code kafka} source and sink. */
@NullMarked
package dev.cannery.kafka.internal;

import org.jspecify.annotations.NullMarked;
