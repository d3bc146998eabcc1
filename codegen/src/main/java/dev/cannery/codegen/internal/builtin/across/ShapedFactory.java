package dev.cannery.codegen.internal.builtin.across;

import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.TransformFactory;

/** A transform across rows that needs nothing but the public API. */
abstract class ShapedFactory<O extends Record> implements TransformFactory<O> {
    private final Shape shape;
    private final String title;
    private final Class<O> options;
    private final String key;

    ShapedFactory(String key, Class<O> options, String title, Shape shape) {
        this.key = key;
        this.options = options;
        this.title = title;
        this.shape = shape;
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
        return AcrossRows.CATEGORY;
    }

    @Override
    public final Lineage lineage() {
        return Lineage.EXPLICIT;
    }

    @Override
    public final Shape shape() {
        return shape;
    }
}
