/** What the factories of the compiler and of the extensions share, beyond the plugin API. */
@NullMarked
package dev.cannery.internal.factory;

import org.jspecify.annotations.NullMarked;
