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

/** The {@code drop} transform. */
@AutoService(Factory.class)
public final class Drop extends CompiledTransform<Drop.Options> {
    @Doc("Keeps all columns but these.")
    @Example(
            fields = "id: int, password: string",
            yaml = "drop: [password]",
            in = "{\"id\":1,\"password\":\"x\"}",
            out = "{\"id\":1}")
    public record Options(
            @Shorthand @Doc("The columns to drop.") List<Column> columns) {}

    public Drop() {
        super("drop", Options.class, "Drop columns", "Columns", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        options.columns().stream().map(Column::name).distinct().forEach(planning.output()::drop);
        planning.reshape();
    }
}
