/** Types, tables and rows: the vocabulary that the build and the run share. */
@NullMarked
package dev.cannery.api.data;

import org.jspecify.annotations.NullMarked;
