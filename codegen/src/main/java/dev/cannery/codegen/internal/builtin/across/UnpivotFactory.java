package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Range;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.tree.Casts;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import dev.cannery.codegen.internal.plan.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** {@code unpivot}. */
@AutoService(Factory.class)
public final class UnpivotFactory extends CompiledTransform<UnpivotFactory.Options> {
    @Doc("Gives one row for each of some columns, null or not, with the column's name and its value.")
    @Example(
            fields = "shop: string, q1: int, q2: int",
            yaml = "unpivot: {columns: [q1, q2], key: quarter, value: sales}",
            in = "{\"shop\":\"b\",\"q1\":1,\"q2\":null}",
            out = """
                    {"shop":"b","quarter":"q1","sales":1}
                    {"shop":"b","quarter":"q2","sales":null}
                    """)
    public record Options(
            @Doc("The columns that become rows. They must have a type in common.") @Range(min = 1)
            List<Column> columns,

            @Doc("The new column for their names, which joins the primary key.")
            String key,

            @Doc("The new column for their values.") String value) {}

    public UnpivotFactory() {
        super("unpivot", Options.class, "Columns to rows", AcrossRows.CATEGORY, Lineage.EXPLICIT);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        AcrossRows.requireBatch(planning, key(), options, planning.input());
        OutputTable output = planning.output();
        Type type = options.columns().get(0).type();
        for (Column column : options.columns()) {
            Optional<Type> common = Casts.common(type, column.type());
            if (output.table().schema().indexOf(column.name()) < 0) {
                planning.error(column, "'" + column.name() + "' is listed twice", "remove one");
                return;
            } else if (common.isEmpty()) {
                planning.error(
                        column,
                        "'" + column.name() + "' is " + column.type().nullable() + ", but the columns before it are "
                                + type.nullable(),
                        "cast them to one type first");
                return;
            }
            type = common.get();
            output.drop(column.name());
        }
        if (options.key().equals(options.value())) {
            planning.error(
                    options.value(), "the key is named '" + options.key() + "' too", "give the value another name");
            return;
        }
        List<String> primaryKey = new ArrayList<>(output.table().key());
        boolean staysUnique =
                !primaryKey.isEmpty() && Collections.disjoint(primaryKey, List.of(options.key(), options.value()));
        primaryKey.add(options.key());
        Column key = output.set(options.key(), Type.STRING.notNull());
        Column value = output.set(options.value(), type);
        output.key(staysUnique ? primaryKey : List.of());
        planning.compute(new Statement.Block(options.columns().stream()
                .map(column -> row(column, key, value))
                .toList()));
    }

    private static Statement row(Column column, Column key, Column value) {
        Expression read = CommonType.as(new Expression.Read(column), value.type());
        Type type = value.type().withNullable(column.type().isNullable());
        return Statement.block(
                new Statement.Write(key, Expressions.literal(column.name())),
                new Statement.Write(value, type.equals(read.type()) ? read : new Expression.Cast(read, type)),
                new Statement.Emit(0));
    }
}
