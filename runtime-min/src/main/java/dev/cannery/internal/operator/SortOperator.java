package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;

/** Runs a {@link Sort} with packing, sorting and unpacking spread over all threads. */
final class SortOperator implements Operator {
    private final OperatorEnvironment environment;
    private final Sort sort;
    private final Sorter sorter;

    SortOperator(OperatorEnvironment environment, Sort sort) {
        this.environment = environment;
        this.sort = sort;
        this.sorter = new Sorter(environment.spill, 1, environment.context.threads(), true);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        KeyPacker key = sort.key(row);
        return new OperatorInput(environment, input, row) {
            @Override
            void key() {
                key.pack(batch);
            }

            @Override
            void take(Entry entry) {
                sorter.add(entry);
            }
        };
    }

    @Override
    public void flush() {}

    @Override
    public void end(int input) {
        environment.context.drain(new PackedResults(environment, sorter.finish().sorted(0)));
    }

    @Override
    public void close() throws Exception {
        environment.close();
    }
}
