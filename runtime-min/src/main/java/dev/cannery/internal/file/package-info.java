/** The {@code file} source and sink: paths, compression, cutting text into chunks, and publishing. */
@NullMarked
package dev.cannery.internal.file;

import org.jspecify.annotations.NullMarked;
