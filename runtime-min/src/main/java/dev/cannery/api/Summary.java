package dev.cannery.api;

import java.time.Duration;
import java.util.List;

/**
 * What a run did.
 *
 * @param nodes each node in written order, followed by those of its named outputs that had rows, as {@code node.output}
 */
public record Summary(List<Node> nodes, Duration elapsed) {
    /**
     * One node's rows.
     *
     * @param bad rows that were skipped or rejected
     * @param remarks what else the node has to say, such as the columns that it ignored
     */
    public record Node(String name, long in, long out, long bad, List<String> remarks) {}

    /** The entry with this name; throws {@link IllegalArgumentException} if there is none. */
    public Node node(String name) {
        for (Node node : nodes) {
            if (node.name().equals(name)) {
                return node;
            }
        }
        throw new IllegalArgumentException("no node '" + name + "'");
    }
}
