package dev.cannery.codegen.internal.check;

import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformPlanning;

/** A built-in transform that contributes trees rather than a runtime. */
public abstract class CompiledTransform<O extends Record> extends BuiltinTransform<O> {
    protected CompiledTransform(String key, Class<O> options, String title, String category, Lineage lineage) {
        super(key, options, title, category, lineage);
    }

    protected abstract void lower(O options, CodePlanning planning);

    @Override
    public final void plan(O options, TransformPlanning planning) {
        lower(options, (CodePlanning) planning);
    }
}
