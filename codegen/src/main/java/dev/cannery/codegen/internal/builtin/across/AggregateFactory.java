package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.plan.Code;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Shape;
import dev.cannery.codegen.internal.check.CodePlanning;
import dev.cannery.codegen.internal.check.CompiledTransform;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.operator.relational.Aggregate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code aggregate}: a fused step that computes the calls' arguments and drops all else, and then a keyed one. */
@AutoService(Factory.class)
public final class AggregateFactory extends CompiledTransform<AggregateFactory.Options> {
    @Doc("Makes one row of each group. Groups, null among them, come in order of first appearance.")
    @Example(fields = "shop: string, price: decimal(6,2), quantity: int", yaml = """
                    aggregate:
                      by: [shop]
                      fields: {orders: count(), revenue: sum(record.price * record.quantity)}
                    """, in = """
                    {"shop":"b","price":1.50,"quantity":2}
                    {"shop":"a","price":9.99,"quantity":1}
                    {"shop":"b","price":0.25,"quantity":1}
                    """, out = """
                    {"shop":"b","orders":2,"revenue":3.25}
                    {"shop":"a","orders":1,"revenue":9.99}
                    """)
    public record Options(
            @Doc("The columns that make a group. With none, there is exactly one row.") @Default("[]")
            List<Column> by,

            @Doc(
                    "Each column's call: `count()`, or `count`, `count_distinct`, `sum`, `min`, `max`, `avg`, `first`, `last`"
                            + " or `collect` of a CEL expression, whose nulls are skipped.")
            @Code("cel")
            @Default("{}")
            Map<String, String> fields) {}

    public AggregateFactory() {
        super("aggregate", Options.class, "Aggregate", AcrossRows.CATEGORY, Lineage.EXPLICIT);
    }

    @Override
    public Shape shape() {
        return Shape.KEYED;
    }

    @Override
    protected void lower(Options options, CodePlanning planning) {
        AcrossRows.requireBatch(planning, key(), options, planning.input());
        OutputTable arguments = AcrossRows.startWith(planning, options.by());
        Map<String, AggregateCall> calls = new LinkedHashMap<>();
        List<Statement> body = new ArrayList<>();
        options.fields().forEach((name, text) -> AggregateCall.parse(text, planning)
                .filter(call -> AcrossRows.isFree(planning, arguments, name, name))
                .ifPresent(call -> {
                    calls.put(name, call);
                    if (call.argument() instanceof Expression.Read read) {
                        arguments.carry(name, read.column());
                    } else {
                        body.add(new Statement.Write(
                                arguments.set(name, call.argument().type()), call.argument()));
                    }
                }));
        if (planning.hasErrors()) {
            return;
        }
        body.add(new Statement.Emit(0));
        planning.compute(new Statement.Block(body));

        Schema computed = planning.input().schema();
        OutputTable output = AcrossRows.groupBy(
                planning, computed.columns().subList(0, options.by().size()));
        List<Aggregate.Call> results = new ArrayList<>();
        calls.forEach((name, call) -> {
            Column argument = computed.find(name).orElseThrow();
            results.add(new Aggregate.Call(call.function(), argument, output.set(name, call.type(), argument)));
        });
        planning.runs(Aggregate.class, results);
    }
}
