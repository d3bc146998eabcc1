package dev.cannery.codegen.internal.builtin.across;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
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
import dev.cannery.codegen.internal.plan.Aggregation;
import dev.cannery.codegen.internal.plan.tree.Expression;
import dev.cannery.codegen.internal.plan.tree.Statement;
import dev.cannery.internal.operator.relational.MarkDistinct;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code aggregate}: a fused step that computes the calls' arguments and drops all else, and then keyed ones. */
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
        Map<String, AggregateCall> calls = new LinkedHashMap<>();
        OutputTable result = AcrossRows.startWith(planning, options.by());
        options.fields().forEach((name, text) -> AggregateCall.parse(text, planning)
                .filter(call -> AcrossRows.isFree(planning, result, name, name))
                .ifPresent(call -> calls.put(name, call)));
        if (planning.hasErrors()) {
            return;
        }
        computeArguments(calls, planning);
        int keys = options.by().size();
        calls.replaceAll(
                (name, call) -> call.function() == Aggregation.Function.COUNT_DISTINCT && !planning.isForCluster()
                        ? countOfMarks(name, keys, planning)
                        : call);
        Schema computed = planning.input().schema();
        OutputTable output = AcrossRows.groupBy(planning, computed.columns().subList(0, keys));
        List<Aggregation.Call> results = new ArrayList<>();
        calls.forEach((name, call) -> {
            Optional<Column> argument = computed.find(name);
            Column column = argument.map(from -> output.set(name, call.type(), from))
                    .orElseGet(() -> planning.setFromEnvelope(name, call.type()));
            results.add(new Aggregation.Call(call.function(), argument, column));
        });
        planning.aggregates(new Aggregation(results));
    }

    /** Adds each call's argument to the key's columns, under the name of its result. */
    private static void computeArguments(Map<String, AggregateCall> calls, CodePlanning planning) {
        OutputTable arguments = planning.output();
        // A table cannot be without columns, and the rows in a savepoint have the constants.
        boolean keepsConstants = planning.isForCluster()
                || (arguments.table().schema().size() == 0
                        && calls.values().stream().allMatch(AggregateCall::countsRows));
        List<Statement> body = new ArrayList<>();
        calls.forEach((name, call) -> {
            if (call.argument() instanceof Expression.Read read) {
                arguments.carry(name, read.column());
            } else if (keepsConstants || !call.countsRows()) {
                body.add(new Statement.Write(arguments.set(name, call.argument().type()), call.argument()));
            }
        });
        body.add(new Statement.Emit(0));
        planning.compute(new Statement.Block(body));
    }

    /** Replaces an argument by the mark of each value's first row in its group, and gives the call that counts those. */
    private static AggregateCall countOfMarks(String name, int keys, CodePlanning planning) {
        Schema schema = planning.input().schema();
        Column value = schema.find(name).orElseThrow();
        List<Column> key = new ArrayList<>(schema.columns().subList(0, keys));
        key.add(value);
        planning.partitionBy(key);
        Column mark = planning.output().set(name, Type.BOOLEAN, value);
        planning.runs(MarkDistinct.class, value, mark);
        return new AggregateCall(Aggregation.Function.COUNT, new Expression.Read(mark));
    }
}
