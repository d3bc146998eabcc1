package dev.cannery.codegen.internal.builtin.columns;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import java.util.LinkedHashMap;
import java.util.Map;

/** The {@code rename} transform. */
@AutoService(Factory.class)
public final class Rename extends CompiledTransform<Rename.Options> {
    @Doc("Renames columns, all at once, so two can swap names.")
    @Example(
            fields = "a: int, b: int",
            yaml = "rename: {a: b, b: a}",
            in = "{\"a\":1,\"b\":2}",
            out = "{\"b\":1,\"a\":2}")
    public record Options(
            @Shorthand @Doc("Each column's new name.") Map<Column, String> names) {}

    public Rename() {
        super("rename", Options.class, "Rename columns", "Columns", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        Map<Column, String> all = new LinkedHashMap<>();
        planning.input()
                .schema()
                .columns()
                .forEach(column -> all.put(column, options.names().getOrDefault(column, column.name())));
        Select.project(all, planning);
    }
}
