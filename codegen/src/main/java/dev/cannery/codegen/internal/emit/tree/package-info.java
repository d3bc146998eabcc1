/** Turns the expression tree into Java. It sees only valid trees, and reports no errors. */
@NullMarked
package dev.cannery.codegen.internal.emit.tree;

import org.jspecify.annotations.NullMarked;
