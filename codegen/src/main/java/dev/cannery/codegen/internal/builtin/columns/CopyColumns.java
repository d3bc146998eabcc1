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
import java.util.Map;

/** The {@code copy} transform. */
@AutoService(Factory.class)
public final class CopyColumns extends CompiledTransform<CopyColumns.Options> {
    @Doc("Copies columns, all at once. A new column is appended; one that exists is replaced in its place.")
    @Example(fields = "price: int", yaml = "copy: {was: price}", in = "{\"price\":5}", out = "{\"price\":5,\"was\":5}")
    public record Options(
            @Shorthand @Doc("For each copy's name, the column to copy.")
            Map<String, Column> copies) {}

    public CopyColumns() {
        super("copy", Options.class, "Copy columns", "Columns", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        options.copies().forEach(planning.output()::carry);
        planning.reshape();
    }
}
