/** The report and the studio: one page that shows pipelines, written to a file or served live. */
@NullMarked
package dev.cannery.studio.internal;

import org.jspecify.annotations.NullMarked;
