/** The formats {@code json} and {@code jsonl}: files cut into records, and records read as rows. */
@NullMarked
package dev.cannery.internal.json.file;

import org.jspecify.annotations.NullMarked;
