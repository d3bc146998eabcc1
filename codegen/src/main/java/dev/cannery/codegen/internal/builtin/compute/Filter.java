package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.check.cel.Cel;
import dev.cannery.codegen.internal.plan.tree.Statement;

/** The {@code filter} transform. */
@AutoService(Factory.class)
public final class Filter extends CompiledTransform<Filter.Options> {
    @Doc("Keeps the rows for which a condition is true. False and null both drop a row.")
    @Example(
            fields = "age: int",
            yaml = "filter: record.age >= 18",
            in = "{\"age\":30}\n{\"age\":12}\n{\"age\":null}",
            out = "{\"age\":30}")
    public record Options(
            @Shorthand @Code("cel") @Doc("The condition, in CEL.")
            String condition) {}

    public Filter() {
        super("filter", Options.class, "Filter rows", "Rows", Lineage.EXPLICIT);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        Cel.condition(options.condition(), planning)
                .ifPresentOrElse(
                        condition ->
                                planning.compute(new Statement.If(condition, new Statement.Emit(0), Statement.block())),
                        planning::reshape);
    }
}
