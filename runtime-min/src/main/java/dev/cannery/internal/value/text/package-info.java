/** Values of any type as text. A nested value's text is JSON, so this stands above both the scalars and JSON. */
@NullMarked
package dev.cannery.internal.value.text;

import org.jspecify.annotations.NullMarked;
