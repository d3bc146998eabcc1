package dev.cannery.codegen.internal.builtin.text;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.codegen.internal.check.BuiltinTransform;
import dev.cannery.codegen.internal.plan.DeclaresReads;
import java.util.List;

/** What the transforms of text have in common. */
abstract class TextTransform<O extends Record> extends BuiltinTransform<O> implements DeclaresReads {
    TextTransform(String key, Class<O> options, String title) {
        super(key, options, title, "Text", Lineage.ROW_PRESERVING);
    }

    /** Adds string columns that are made from one other. */
    static List<Column> add(List<String> names, Column from, TransformPlanning planning) {
        Patterns.distinct(names, planning);
        return names.stream()
                .map(name -> planning.output().set(name, Type.STRING, from))
                .toList();
    }
}
