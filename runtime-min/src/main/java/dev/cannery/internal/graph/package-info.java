/**
 * A compiled pipeline as data: vertices joined by flows. Generated code builds a {@link
 * dev.cannery.internal.graph.Graph}; the plain runner and the engines each run one in their own way.
 */
@NullMarked
package dev.cannery.internal.graph;

import org.jspecify.annotations.NullMarked;
