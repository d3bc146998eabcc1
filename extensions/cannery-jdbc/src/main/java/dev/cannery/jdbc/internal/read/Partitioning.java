package dev.cannery.jdbc.internal.read;

import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;

/** How a table is cut into ranges. */
@Doc("Reads ranges of a column on several connections at once.")
public record Partitioning(
        @Shorthand @Doc("A column of numbers, times or text. It should have an index.")
        String column,

        @Default("20000") @Range(min = 1) @Doc("About how many rows make one range.")
        int rows) {}
