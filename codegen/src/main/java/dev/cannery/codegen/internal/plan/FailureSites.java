package dev.cannery.codegen.internal.plan;

import dev.cannery.codegen.internal.plan.tree.Fallibility;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Where a step may make a bad row.
 *
 * @param columns the columns whose computing may fail, which the message then names
 * @param elsewhere whether anything else may fail, such as a filter's condition
 */
public record FailureSites(Set<String> columns, boolean elsewhere) {
    public static final FailureSites NONE = new FailureSites(Set.of(), false);
    public static final FailureSites ELSEWHERE = new FailureSites(Set.of(), true);

    /** What must be assumed of a body that has not been analysed. */
    static FailureSites anywhereIn(Statement body) {
        return new FailureSites(columns(body, write -> true), !(body instanceof Statement.Emit));
    }

    /** What {@link Fallibility} finds in a body. */
    public static FailureSites of(Statement body) {
        Fallibility fallibility = new Fallibility(body);
        return new FailureSites(columns(body, fallibility::mayFail), fallibility.mayFailOutsideWrites(body));
    }

    private static Set<String> columns(Statement body, Predicate<Statement.Write> mayFail) {
        Set<String> columns = new LinkedHashSet<>();
        for (Statement.Write write : Trees.writes(body)) {
            if (mayFail.test(write)) {
                columns.add(write.column().name());
            }
        }
        return columns;
    }

    public boolean isEmpty() {
        return columns.isEmpty() && !elsewhere;
    }

    public FailureSites and(FailureSites other) {
        Set<String> both = new LinkedHashSet<>(columns);
        both.addAll(other.columns);
        return new FailureSites(both, elsewhere || other.elsewhere);
    }
}
