package dev.cannery.codegen.internal.check.sql;

import dev.cannery.codegen.internal.plan.tree.Scope;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends the lowering of a part of a query, with what to tell the user unless that has been told. */
final class SqlException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private record Report(int offset, String problem, String hint) {}

    private final transient @Nullable Report report;

    private SqlException(@Nullable Report report) {
        super(null, null, false, false);
        this.report = report;
    }

    static SqlException at(int offset, String problem, String hint) {
        return new SqlException(new Report(offset, problem, hint));
    }

    static SqlException reported() {
        return new SqlException(null);
    }

    /** The result of some work, or nothing once its mistake has been reported. */
    static <T> Optional<T> reporting(String source, Scope scope, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (SqlException mistake) {
            if (mistake.report != null) {
                scope.error(source, mistake.report.offset(), mistake.report.problem(), mistake.report.hint());
            }
            return Optional.empty();
        }
    }
}
