/**
 * Runs the part of a graph that falls to one task of Flink or Spark.
 */
@NullMarked
package dev.cannery.internal.run.fragment;

import org.jspecify.annotations.NullMarked;
