package dev.cannery.codegen.internal.builtin.compute;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Range;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.tree.CommonType;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Expressions;
import java.util.List;
import java.util.Optional;

/** The {@code coalesce} transform. */
@AutoService(Factory.class)
public final class Coalesce extends CompiledTransform<Coalesce.Options> {
    @Doc(
            "Sets a column to the first of some others that is not null. Beside a `double`, a number that would lose digits is a bad row.")
    @Example(
            fields = "nick: string, name: string",
            yaml = "coalesce: {into: shown, from: [nick, name]}",
            in = "{\"nick\":null,\"name\":\"Ann\"}",
            out = "{\"nick\":null,\"name\":\"Ann\",\"shown\":\"Ann\"}")
    public record Options(
            @Doc("The column to set.") String into,

            @Range(min = 1) @Doc("The columns to try, in order.")
            List<Column> from) {}

    public Coalesce() {
        super("coalesce", Options.class, "First value", "Values", Lineage.ROW_PRESERVING);
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        List<Expression> values =
                options.from().stream().<Expression>map(Expression.Read::new).toList();
        Optional<Expression> value =
                Expressions.commonType(values).flatMap(type -> Expressions.coalesce(CommonType.as(values, type)));
        if (value.isEmpty()) {
            planning.error(
                    options.from(),
                    "no one type holds "
                            + Schema.of(options.from().stream().distinct().toList()),
                    "cast them to one type first");
        }
        planning.assign(options.into(), value);
    }
}
