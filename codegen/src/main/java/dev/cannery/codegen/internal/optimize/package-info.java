/**
 * Phase three: rewrites a checked plan into one that does less work. No rule changes a result, an order, a count in the
 * summary, or which row is bad and why.
 */
@NullMarked
package dev.cannery.codegen.internal.optimize;

import org.jspecify.annotations.NullMarked;
