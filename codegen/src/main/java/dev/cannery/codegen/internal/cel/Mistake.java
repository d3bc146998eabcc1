package dev.cannery.codegen.internal.cel;

import dev.cannery.codegen.internal.tree.Scope;

/** Something wrong with an expression, at an offset into its text. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;
    private final String problem;
    private final String hint;

    Mistake(int offset, String problem, String hint) {
        super(problem, null, false, false);
        this.offset = offset;
        this.problem = problem;
        this.hint = hint;
    }

    /** Ends the lowering of an expression whose mistakes the scope has heard of. */
    static Mistake reported() {
        return new Mistake(-1, "", "");
    }

    Mistake withHint(String better) {
        return new Mistake(offset, problem, better);
    }

    void report(String source, Scope scope) {
        if (offset >= 0) {
            scope.error(source, offset, problem, hint);
        }
    }
}
