package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.model.Flow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What planning a node came to. */
final class Outcome {
    final Map<String, List<Flow>> outputs = new LinkedHashMap<>();
    /** Whether an error may have cost it tables or outputs. */
    boolean incomplete;

    boolean mainMayGoUnread;

    List<Flow> declare(String output) {
        return outputs.computeIfAbsent(output, unused -> new ArrayList<>());
    }

    void add(String output, Flow flow) {
        declare(output).add(flow);
    }
}
