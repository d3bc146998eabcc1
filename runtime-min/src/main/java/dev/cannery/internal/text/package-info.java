/** Values as text: parsing and formatting on UTF-8 bytes. */
@NullMarked
package dev.cannery.internal.text;

import org.jspecify.annotations.NullMarked;
