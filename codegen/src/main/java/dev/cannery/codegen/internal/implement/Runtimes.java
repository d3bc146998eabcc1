package dev.cannery.codegen.internal.implement;

import dev.cannery.codegen.internal.plan.Step;
import dev.cannery.internal.operator.Fold;
import dev.cannery.internal.operator.Sort;
import dev.cannery.internal.operator.relational.Dedupe;
import dev.cannery.internal.operator.relational.Lookup;
import dev.cannery.internal.operator.relational.MarkDistinct;
import dev.cannery.internal.operator.relational.Nest;
import dev.cannery.internal.operator.relational.Pivot;
import java.util.stream.Stream;

/** Tells the built-in runtimes for which the plain jar has an algorithm of their own. */
final class Runtimes {
    private Runtimes() {}

    static boolean isJoin(Step step) {
        return isAny(step, Lookup.class, Nest.class);
    }

    static boolean isFold(Step step) {
        return isAny(step, Fold.class, Pivot.class);
    }

    static boolean isDistinct(Step step) {
        return isAny(step, Dedupe.class, MarkDistinct.class);
    }

    static boolean isSort(Step step) {
        return isAny(step, Sort.class);
    }

    private static boolean isAny(Step step, Class<?>... runtimes) {
        return step instanceof Step.Hosted hosted
                && Stream.of(runtimes).anyMatch(runtime -> runtime.getName()
                        .equals(hosted.runtime().runtime()));
    }
}
