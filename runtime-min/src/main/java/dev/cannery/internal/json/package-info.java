/** JSON: values and rows, read and written on UTF-8 bytes. */
@NullMarked
package dev.cannery.internal.json;

import org.jspecify.annotations.NullMarked;
