package dev.cannery.internal.graph;

import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Lineage;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * How a transform's runtime is joined to its neighbours.
 *
 * @param needsLineage whether anything downstream asks for lineage
 */
public record Ports(Lineage lineage, boolean needsLineage, List<In> inputs, List<Out> outputs) {
    /**
     * An input, the main one first.
     *
     * @param key the columns that group a keyed transform's rows
     * @param first whether all its rows must arrive before any row of the other inputs
     */
    public record In(String name, List<String> key, boolean first) {}

    /**
     * An output, the main one first.
     *
     * @param base the input whose cells it carries over
     * @param derive makes the output's row from that input's: carried cells are shared, and the others are new
     */
    public record Out(String name, int base, UnaryOperator<Row> derive) {}
}
