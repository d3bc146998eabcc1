package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.check.cel.Cel;
import java.util.Map;

/** The {@code set} transform. */
@AutoService(Factory.class)
public final class SetColumns extends CompiledTransform<SetColumns.Options> {
    @Doc("Computes columns in written order; later ones see earlier ones.")
    @Example(
            fields = "price: decimal(6,2), qty: int",
            yaml = "set:\n  total: record.price * record.qty\n  large: record.total > 100",
            in = "{\"price\":19.99,\"qty\":6}",
            out = "{\"price\":19.99,\"qty\":6,\"total\":119.94,\"large\":true}")
    public record Options(
            @Shorthand @Code("cel") @Range(min = 1) @Doc("Each column's value, in CEL.")
            Map<String, String> columns) {}

    public SetColumns() {
        super("set", Options.class, "Compute columns", "Values", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        options.columns()
                .forEach((name, source) ->
                        planning.assign(name, Cel.column(source, planning.isQuoted(source), planning)));
    }
}
