package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.store.spill.Sorter;

/** Runs a {@link Sort} with packing, sorting and unpacking spread over all threads. */
final class SortOperator extends TransformOperator {
    private final Sort sort;
    private final Sorter sorter;

    SortOperator(OperatorEnvironment environment, Sort sort) {
        super(environment);
        this.sort = sort;
        this.sorter = new Sorter(environment.spill, 1, environment.context.threads(), true);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        return new OperatorInput(
                environment, input, row, environment.hasLayouts() ? environment.key(input, row) : sort.key(row)) {
            @Override
            void take(byte[] entries, int length) {
                sorter.addAll(entries, length);
            }
        };
    }

    @Override
    public void end(int input) {
        environment.context.drain(new PackedResults(environment, sorter.finish().sorted(0)));
    }
}
