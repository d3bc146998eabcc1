package dev.cannery.codegen.internal.tools.test;

import dev.cannery.api.data.Table;
import dev.cannery.codegen.internal.problem.Position;
import java.util.List;

/**
 * The rows that one table must have at one output.
 *
 * @param path where they stand in the YAML, or would once they are recorded
 * @param label what messages call the place
 */
public record Expectation(
        Position position,
        List<Object> path,
        String label,
        String node,
        String output,
        Table table,
        Form form,
        List<ComparedRow> rows) {
    /** How the rows are written. */
    enum Form {
        INLINE,
        FILE,
        /** Not yet: they are left for recording. */
        BLANK
    }
}
