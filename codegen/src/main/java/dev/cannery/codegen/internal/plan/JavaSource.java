package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.problem.Position;
import java.util.SortedMap;

/**
 * A class that is generated beside the pipeline's, around a user's own statements.
 *
 * @param text the compilation unit, without a package line
 * @param origins by line of the text, counted from 1, where the user wrote it
 */
public record JavaSource(String text, SortedMap<Integer, Position> origins) {}
