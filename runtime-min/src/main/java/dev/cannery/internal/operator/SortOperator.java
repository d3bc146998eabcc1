package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Sorter;

/** Runs a {@link Sort} with packing, sorting and unpacking spread over all threads. */
final class SortOperator implements Operator {
    private final Site site;
    private final Sort sort;
    private final Sorter sorter;

    SortOperator(Site site, Sort sort) {
        this.site = site;
        this.sort = sort;
        this.sorter = new Sorter(site.spill, 1, site.context.threads(), true);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        KeyPacker key = sort.key(row);
        return new Intake(site, input, row) {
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
        site.context.drain(new Results(site, sorter.finish().sorted(0)));
    }

    @Override
    public void close() throws Exception {
        site.close();
    }
}
