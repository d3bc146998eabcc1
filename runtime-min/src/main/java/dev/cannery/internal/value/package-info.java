/** Values as text: parsing and formatting on UTF-8 bytes. */
@NullMarked
package dev.cannery.internal.value;

import org.jspecify.annotations.NullMarked;
