package dev.cannery.codegen.internal.check.cel;

import dev.cannery.codegen.internal.plan.tree.Scope;

/** Something wrong with an expression, at an offset into its text. */
final class CelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;
    private final String problem;
    private final String hint;

    CelException(int offset, String problem, String hint) {
        super(problem, null, false, false);
        this.offset = offset;
        this.problem = problem;
        this.hint = hint;
    }

    /** Ends the lowering of an expression whose mistakes the scope has heard of. */
    static CelException reported() {
        return new CelException(-1, "", "");
    }

    CelException withHint(String better) {
        return new CelException(offset, problem, better);
    }

    void report(String source, Scope scope) {
        if (offset >= 0) {
            scope.error(source, offset, problem, hint);
        }
    }
}
