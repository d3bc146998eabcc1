package dev.cannery.codegen.internal.builtin.across;

import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.codegen.internal.check.BuiltinTransform;
import dev.cannery.codegen.internal.plan.DeclaresReads;

/** A transform across rows that needs nothing but the public API. */
abstract class ShapedFactory<O extends Record> extends BuiltinTransform<O> implements DeclaresReads {
    private final Shape shape;

    ShapedFactory(String key, Class<O> options, String title, Shape shape) {
        super(key, options, title, AcrossRows.CATEGORY, Lineage.EXPLICIT);
        this.shape = shape;
    }

    @Override
    public final Shape shape() {
        return shape;
    }
}
