package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.operator.relational.Pivot;
import java.util.ArrayList;
import java.util.List;

/** {@code pivot}. */
@AutoService(Factory.class)
public final class PivotFactory extends ShapedFactory<PivotFactory.Options> {
    @Doc(
            "Makes one row of each group, with a column for each declared key. A repeated cell or an undeclared key is a bad row.")
    @Example(
            fields = "shop: string, quarter: string, sales: int",
            yaml = "pivot: {by: [shop], key: quarter, value: sales, columns: [q1, q2]}",
            in = """
                    {"shop":"a","quarter":"q1","sales":2}
                    {"shop":"b","quarter":"q1","sales":1}
                    {"shop":"a","quarter":"q2","sales":4}
                    """,
            out = """
                    {"shop":"a","q1":2,"q2":4}
                    {"shop":"b","q1":1,"q2":null}
                    """)
    public record Options(
            @Doc("The columns that make a group. With none, all rows are one group.") @Default("[]")
            List<Column> by,

            @Doc("The column that says which new column a row fills.")
            @Accepts({Kind.STRING, Kind.INTEGER, Kind.BOOLEAN, Kind.DATE})
            Column key,

            @Doc("The column whose value goes there.") Column value,

            @Doc("The new columns: every value that `key` may have.") @Range(min = 1)
            List<String> columns) {}

    public PivotFactory() {
        super("pivot", Options.class, "Rows to columns", Shape.KEYED);
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        AcrossRows.requireBatch(planning, key(), options, planning.input());
        OutputTable output = AcrossRows.groupBy(planning, options.by());
        List<Column> columns = new ArrayList<>();
        for (String name : options.columns()) {
            if (AcrossRows.isFree(planning, output, name, name)) {
                columns.add(output.set(name, options.value().type().nullable(), options.value()));
            }
        }
        planning.dependsOn(List.of(options.key()));
        planning.runs(Pivot.class, options.key(), options.value(), columns);
    }
}
