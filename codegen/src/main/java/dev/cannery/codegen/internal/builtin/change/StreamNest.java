package dev.cannery.codegen.internal.builtin.change;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.run.Transform;
import dev.cannery.codegen.internal.check.CodePlanning;
import java.util.List;

/** Plans a {@code nest} whose tables change or never end. Its runtime is in {@code cannery-state}. */
public final class StreamNest {
    private static final String RUNTIME = "dev.cannery.state.internal.ChangeNest";

    private StreamNest() {}

    /** Finishes a plan whose output has the column {@code as} already. */
    public static void plan(
            Object options, List<Column> intoBy, List<Column> fromBy, Column as, CodePlanning planning) {
        Table into = planning.input("into");
        Table from = planning.input("from");
        for (Table table : List.of(into, from)) {
            if (table.key().isEmpty()) {
                planning.error(
                        options,
                        "nest on a stream needs a primary key on both tables, and '" + table.name() + "' has none",
                        "declare one with primary_key");
            }
        }
        if (!planning.requireDependency(options, RUNTIME, "cannery-state") || planning.hasErrors()) {
            return;
        }
        planning.shape(Shape.SINGLE);
        planning.changes(true);
        if (into.bounded() && from.bounded()) {
            planning.output("unmatched", "from");
            planning.changes("unmatched", false);
        }
        try {
            Class<? extends Transform> runtime =
                    planning.plugins().loadClass(RUNTIME).asSubclass(Transform.class);
            planning.runs(runtime, into, names(intoBy), from, names(fromBy), as);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
