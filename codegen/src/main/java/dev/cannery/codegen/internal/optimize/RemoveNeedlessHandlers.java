package dev.cannery.codegen.internal.optimize;

import dev.cannery.codegen.internal.plan.FailureSites;
import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Fallibility;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;
import java.util.List;

/**
 * Finds what cannot make a bad row, so that no code stands ready for one. It narrows each step's {@link FailureSites},
 * and unwraps the expressions that exist to catch or to keep a failure, such as SQL's {@code TRY_CAST}.
 */
final class RemoveNeedlessHandlers implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Rule.eachStep(plan, step -> {
            Fallibility before = new Fallibility(step.body());
            Statement body = (Statement) Trees.rewrite(step.body(), tree -> unwrap(tree, before));
            return step.withBody(body).withFailures(FailureSites.of(body));
        });
    }

    private static Tree unwrap(Tree tree, Fallibility fallibility) {
        if (tree instanceof Expression.Try attempt) {
            Expression plain = new Expression.Coalesce(List.of(attempt.value()), attempt.type());
            boolean sameType =
                    attempt.value().type().nullable().equals(attempt.type().nullable());
            return fallibility.mayFail(plain) ? tree : sameType ? attempt.value() : plain;
        } else if (tree instanceof Expression.Bind bind
                && bind.variable().type().equals(bind.value().type())
                && !fallibility.mayFail(bind.value())) {
            return new Expression.Let(bind.variable(), bind.value(), bind.body());
        }
        return tree;
    }
}
