package dev.cannery.codegen.internal.check;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The names by which a query may ask for a table.
 *
 * @param inputs the tables of each output that the node reads, under every name of that output
 * @param all the names of the pipeline's nodes, and of its tables so far
 * @param incomplete whether an error upstream may have cost the node a table
 */
public record Namespace(Map<String, List<String>> inputs, Set<String> all, boolean incomplete) {}
