package dev.cannery.codegen.internal.sql;

import dev.cannery.codegen.internal.tree.Scope;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends the lowering of a part of a query, with what to tell the user unless that has been told. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    private record Report(int offset, String problem, String hint) {}

    private final transient @Nullable Report report;

    private Mistake(@Nullable Report report) {
        super(null, null, false, false);
        this.report = report;
    }

    static Mistake at(int offset, String problem, String hint) {
        return new Mistake(new Report(offset, problem, hint));
    }

    static Mistake reported() {
        return new Mistake(null);
    }

    /** The result of some work, or nothing once its mistake has been reported. */
    static <T> Optional<T> reporting(String source, Scope scope, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Mistake mistake) {
            if (mistake.report != null) {
                scope.error(source, mistake.report.offset(), mistake.report.problem(), mistake.report.hint());
            }
            return Optional.empty();
        }
    }
}
