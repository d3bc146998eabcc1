package dev.cannery.codegen.internal.builtin.text;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import java.util.List;

/** What the transforms of text have in common. */
abstract class TextTransform<O extends Record> implements TransformFactory<O> {
    private final String key;
    private final Class<O> options;
    private final String title;

    TextTransform(String key, Class<O> options, String title) {
        this.key = key;
        this.options = options;
        this.title = title;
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
        return "Text";
    }

    @Override
    public final Lineage lineage() {
        return Lineage.ROW_PRESERVING;
    }

    /** Adds string columns that are made from one other. */
    static List<Column> add(List<String> names, Column from, TransformPlanning planning) {
        Patterns.distinct(names, planning);
        return names.stream()
                .map(name -> planning.output().set(name, Type.STRING, from))
                .toList();
    }
}
