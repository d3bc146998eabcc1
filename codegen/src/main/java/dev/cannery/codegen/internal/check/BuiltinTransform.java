package dev.cannery.codegen.internal.check;

import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformFactory;

/** The facts that every built-in transform states. It adds nothing to the public API. */
public abstract class BuiltinTransform<O extends Record> extends FactoryFacts<O> implements TransformFactory<O> {
    private final Lineage lineage;

    protected BuiltinTransform(String key, Class<O> options, String title, String category, Lineage lineage) {
        super(key, options, title, category);
        this.lineage = lineage;
    }

    @Override
    public final Lineage lineage() {
        return lineage;
    }
}
