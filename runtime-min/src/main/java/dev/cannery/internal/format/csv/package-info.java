/**
 * CSV and TSV. One general path, {@code RecordScanner} and the text parsers, defines what a file means. The quick path
 * beside it takes only what it is sure of, and gives the same rows.
 */
@NullMarked
package dev.cannery.internal.format.csv;

import org.jspecify.annotations.NullMarked;
