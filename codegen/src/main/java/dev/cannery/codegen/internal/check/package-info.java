/** Phase two: resolves schemas, wires the graph, and asks each node's factories for their output tables. */
@NullMarked
package dev.cannery.codegen.internal.check;

import org.jspecify.annotations.NullMarked;
