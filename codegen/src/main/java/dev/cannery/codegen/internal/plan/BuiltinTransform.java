package dev.cannery.codegen.internal.plan;

import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformFactory;

/** The facts that every built-in transform states. It adds nothing to the public API. */
public abstract class BuiltinTransform<O extends Record> implements TransformFactory<O> {
    private final String key;
    private final Class<O> options;
    private final String title;
    private final String category;
    private final Lineage lineage;

    protected BuiltinTransform(String key, Class<O> options, String title, String category, Lineage lineage) {
        this.key = key;
        this.options = options;
        this.title = title;
        this.category = category;
        this.lineage = lineage;
    }

    @Override
    public final String key() {
        return key;
    }

    @Override
    public final Class<O> options() {
        return options;
    }

    @Override
    public final String title() {
        return title;
    }

    @Override
    public final String category() {
        return category;
    }

    @Override
    public final Lineage lineage() {
        return lineage;
    }
}
