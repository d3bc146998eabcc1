package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.StateStore;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** Makes one row of each group. The calls' arguments are columns of its input, computed by the steps before it. */
public final class Aggregate implements Transform {
    /** What can be asked of a group. */
    public enum Function {
        COUNT,
        COUNT_DISTINCT,
        SUM,
        MIN,
        MAX,
        AVG,
        FIRST,
        LAST,
        COLLECT
    }

    /** One column of the result. */
    public record Call(Function function, Column argument, Column result) {}

    private final List<Call> calls;
    private final Cell[] arguments;
    private final Accumulator[] accumulators;
    private final Cell[] results;
    private final Group group;

    public Aggregate(TransformContext context, List<Call> calls) {
        this.calls = calls;
        this.arguments = new Cell[calls.size()];
        this.accumulators = new Accumulator[calls.size()];
        this.results = new Cell[calls.size()];
        this.group = new Group(context);
        for (int i = 0; i < calls.size(); i++) {
            Call call = calls.get(i);
            arguments[i] = context.input().cell(call.argument());
            accumulators[i] = accumulator(call.function(), arguments[i], context);
            results[i] = context.output().row().cell(call.result());
        }
    }

    private static Accumulator accumulator(Function function, Cell argument, TransformContext context) {
        StateStore store = context.store();
        return switch (function) {
            case COUNT -> new Count(store);
            case COUNT_DISTINCT -> new CountDistinct(argument, context);
            case SUM, AVG ->
                argument instanceof DoubleCell number
                        ? new FloatingSum(number, function == Function.AVG, store)
                        : new ExactSum(argument, function == Function.AVG, store);
            case MIN, MAX, FIRST, LAST -> new Pick(argument, function, store);
            case COLLECT -> new Collect(argument, store);
        };
    }

    @Override
    public void process(Row input) {
        for (int i = 0; i < accumulators.length; i++) {
            if (!arguments[i].isNull()) {
                accumulators[i].add();
            }
        }
        group.add();
    }

    @Override
    public void endOfKey() {
        for (int i = 0; i < accumulators.length; i++) {
            try {
                accumulators[i].finish(results[i]);
            } catch (BadRowException e) {
                throw e.in(calls.get(i).result().name());
            }
        }
        group.emit();
    }
}
