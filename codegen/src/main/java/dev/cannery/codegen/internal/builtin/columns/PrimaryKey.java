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
import java.util.List;

/** The {@code primary_key} transform. */
@AutoService(Factory.class)
public final class PrimaryKey extends CompiledTransform<PrimaryKey.Options> {
    @Doc("Declares the table's primary key from here on. Rows are not checked against it; `dedupe` does that.")
    @Example(
            fields = "shop: string, sku: int",
            yaml = "primary_key: [shop, sku]",
            in = "{\"shop\":\"a\",\"sku\":1}",
            out = "{\"shop\":\"a\",\"sku\":1}")
    public record Options(
            @Shorthand @Doc("The key's columns. An empty list clears it.")
            List<Column> columns) {}

    public PrimaryKey() {
        super("primary_key", Options.class, "Declare the key", "Columns", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        planning.output()
                .key(options.columns().stream().map(Column::name).distinct().toList());
        planning.reshape();
    }
}
