package dev.cannery.codegen.internal.check.js.syntax;

/** A mistake at one place of a script. */
public final class ScriptException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;
    private final String problem;

    ScriptException(int offset, String problem) {
        super(problem);
        this.offset = offset;
        this.problem = problem;
    }

    public int offset() {
        return offset;
    }

    public String problem() {
        return problem;
    }
}
