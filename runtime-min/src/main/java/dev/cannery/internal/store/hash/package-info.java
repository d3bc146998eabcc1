/** The one hash table, and the memory in which its records lie. Nothing here knows a type: keys and rows are bytes. */
@NullMarked
package dev.cannery.internal.store.hash;

import org.jspecify.annotations.NullMarked;
