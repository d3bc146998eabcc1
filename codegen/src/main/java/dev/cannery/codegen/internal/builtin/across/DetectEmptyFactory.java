package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.operator.relational.DetectEmpty;
import java.util.List;

/** {@code detect_empty}. */
@AutoService(Factory.class)
public final class DetectEmptyFactory extends ShapedFactory<DetectEmptyFactory.Options> {
    @Doc("Gives one row of nulls if its input had no row, and otherwise nothing.")
    @Example(fields = "id: int not null", yaml = "detect_empty: true", in = "", out = "{\"id\":null}")
    public record Options(@Doc("Always `true`.") @Shorthand boolean enabled) {}

    public DetectEmptyFactory() {
        super("detect_empty", Options.class, "Detect an empty table", Shape.SINGLE);
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        if (!options.enabled()) {
            planning.error(options, "detect_empty takes only true", "to pass the rows on, remove it");
        }
        AcrossRows.requireEnd(planning, key(), options, planning.input());
        OutputTable output = planning.output();
        for (Column column : planning.input().schema().columns()) {
            output.set(column.name(), column.type().nullable(), column);
        }
        output.key(List.of());
        planning.runs(DetectEmpty.class);
    }
}
