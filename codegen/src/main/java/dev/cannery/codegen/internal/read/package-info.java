/** Phase one: from a file's text to its params and nodes. A node's options wait until its input is known. */
@NullMarked
package dev.cannery.codegen.internal.read;

import org.jspecify.annotations.NullMarked;
