/** Implements the interfaces of the API that the run hands to connectors. */
@NullMarked
package dev.cannery.internal.connector;

import org.jspecify.annotations.NullMarked;
