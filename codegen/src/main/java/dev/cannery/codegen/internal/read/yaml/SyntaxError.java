package dev.cannery.codegen.internal.read.yaml;

/** Text that is not YAML, or that YAML would take for something that its writer cannot have meant. */
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int offset;
    final String problem;
    final String hint;

    /** A fault that quotes may mend. */
    SyntaxError(int offset, String problem) {
        this(offset, problem, "");
    }

    SyntaxError(int offset, String problem, String hint) {
        super(problem);
        this.offset = offset;
        this.problem = problem;
        this.hint = hint;
    }
}
