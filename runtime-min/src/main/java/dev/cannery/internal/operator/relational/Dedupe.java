package dev.cannery.internal.operator.relational;

import dev.cannery.api.run.Output;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.operator.Distinct;

/** Passes on the first row of each key, and offers the others on a second output. */
public final class Dedupe extends Distinct {
    private final Output firsts;
    private final Output duplicates;

    public Dedupe(TransformContext context) {
        super(context);
        firsts = context.output();
        duplicates = context.output("duplicates");
    }

    @Override
    protected void accept(boolean first) {
        (first ? firsts : duplicates).emit();
    }
}
