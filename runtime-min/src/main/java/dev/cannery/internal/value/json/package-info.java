/** JSON: values and rows, read and written on UTF-8 bytes. */
@NullMarked
package dev.cannery.internal.value.json;

import org.jspecify.annotations.NullMarked;
