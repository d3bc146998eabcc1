/** The formats {@code json} and {@code jsonl}: files cut into records, and records read as rows. */
@NullMarked
package dev.cannery.internal.format.json;

import org.jspecify.annotations.NullMarked;
