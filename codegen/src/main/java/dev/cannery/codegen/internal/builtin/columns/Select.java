package dev.cannery.codegen.internal.builtin.columns;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Names;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import java.util.HashMap;
import java.util.Map;

/** The {@code select} transform. */
@AutoService(Factory.class)
public final class Select extends CompiledTransform<Select.Options> {
    @Doc("Keeps exactly these columns, in this order.")
    @Example(
            fields = "a: int, b: int, c: int",
            yaml = "select: {c: first, a: a}",
            in = "{\"a\":1,\"b\":2,\"c\":3}",
            out = "{\"first\":3,\"a\":1}")
    public record Options(
            @Shorthand @Names @Doc("A list of columns, or a mapping from each to its new name.")
            Map<Column, String> columns) {}

    public Select() {
        super("select", Options.class, "Select columns", "Columns", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        project(options.columns(), planning);
    }

    /** Makes the output these columns under these names. Two under one name are an error. */
    public static void project(Map<Column, String> names, CodePlanning planning) {
        OutputTable output = planning.output();
        output.clear();
        Map<String, Column> owners = new HashMap<>();
        names.forEach((column, name) -> {
            Column first = owners.putIfAbsent(name, column);
            if (first != null) {
                Object written = name.equals(column.name()) ? requireNonNull(names.get(first)) : name;
                planning.error(
                        written,
                        "columns '" + first.name() + "' and '" + column.name() + "' would both be named '" + name + "'",
                        "give one another name, or drop it first");
            } else if (name.isEmpty()) {
                planning.error(name, "column '" + column.name() + "' would have an empty name", "give it one");
            }
            output.carry(name, column);
        });
        planning.reshape();
    }
}
