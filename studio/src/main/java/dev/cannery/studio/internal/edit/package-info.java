/** The changes that the studio makes to a pipeline's text, and to its file. */
@NullMarked
package dev.cannery.studio.internal.edit;

import org.jspecify.annotations.NullMarked;
