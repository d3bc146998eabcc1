/** Java itself, for every phase that writes or checks some: names, literals and javac. */
@NullMarked
package dev.cannery.codegen.internal.java;

import org.jspecify.annotations.NullMarked;
