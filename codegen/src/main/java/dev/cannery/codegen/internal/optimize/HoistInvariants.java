package dev.cannery.codegen.internal.optimize;

import dev.cannery.codegen.internal.plan.Plan;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.codegen.internal.plan.tree.Tree;
import dev.cannery.codegen.internal.plan.tree.Trees;

/**
 * Has what is the same for every row computed once, at the start: all that depends only on params and literals, and in a
 * bounded run on {@code now()}. In {@code record.age > params.years * 12}, the product is computed once.
 */
final class HoistInvariants implements Rule {
    @Override
    public Plan apply(Plan plan) {
        return Rule.eachStep(
                plan,
                step -> step.withBody((Statement)
                        hoist(step.body(), new Purity(), step.input().table().bounded())));
    }

    private static Tree hoist(Tree tree, Purity purity, boolean bounded) {
        return tree instanceof Expression value && purity.isWorthHoisting(value, bounded)
                ? new Expression.Hoisted(value)
                : Trees.mapParts(tree, part -> hoist(part, purity, bounded));
    }
}
