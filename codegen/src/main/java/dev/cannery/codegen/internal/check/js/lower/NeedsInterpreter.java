package dev.cannery.codegen.internal.check.js.lower;

import dev.cannery.codegen.internal.check.js.syntax.ScriptNode;

/** Says that a script needs the engine. The message names the construct, such as "a class". */
public final class NeedsInterpreter extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;

    NeedsInterpreter(ScriptNode node, String construct) {
        super(construct, null, false, false);
        this.offset = node.offset();
    }

    public int offset() {
        return offset;
    }
}
