package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.Expression;
import java.util.Map;
import java.util.Optional;

/** The {@code cast} transform. */
@AutoService(Factory.class)
public final class Cast extends CompiledTransform<Cast.Options> {
    @Doc(
            "Changes columns' types. Text is parsed as a file's would be, a smaller decimal scale rounds half up, and a value that does not fit is a bad row.")
    @Example(
            fields = "n: string, d: decimal(6,3)",
            yaml = "cast:\n  n: int\n  d: decimal(5,2)",
            in = "{\"n\":\"007\",\"d\":1.005}",
            out = "{\"n\":7,\"d\":1.01}")
    public record Options(
            @Shorthand @Range(min = 1) @Doc("Each column's new type.")
            Map<Column, Type> types) {}

    public Cast() {
        super("cast", Options.class, "Cast columns", "Values", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        options.types().forEach((column, type) -> {
            boolean possible = Casts.possible(column.type(), type);
            if (!possible) {
                planning.error(
                        type,
                        "column '" + column.name() + "' cannot be cast from " + column.type() + " to " + type,
                        "compute the new value with set");
            }
            planning.assign(
                    column.name(),
                    Optional.<Expression>of(new Expression.Cast(new Expression.Read(column), type))
                            .filter(unused -> possible));
        });
    }
}
