package dev.cannery.codegen.internal.js.lower;

import dev.cannery.codegen.internal.js.syntax.Node;

/** Says that a script needs the engine. The message names the construct, such as "a class". */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;

    Unsupported(Node node, String construct) {
        super(construct, null, false, false);
        this.offset = node.offset();
    }

    public int offset() {
        return offset;
    }
}
