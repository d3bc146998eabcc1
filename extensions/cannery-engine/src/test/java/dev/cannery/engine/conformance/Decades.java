package dev.cannery.engine.conformance;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.run.Divisible;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SimpleSource;
import dev.cannery.api.run.SourceOutputs;
import java.util.List;
import java.util.stream.IntStream;

/** A user's divisible source: the years of a century, with a share for each decade. */
public final class Decades implements SourceFactory<Decades.Options> {
    @Doc("Gives the years of a century.")
    public record Options(@Shorthand @Doc("The first year.") int from) {}

    @Override
    public String key() {
        return "decades";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public void plan(Options options, SourcePlanning planning) {
        planning.table(new Table(planning.tableName(), Schema.of(new Column("year", Type.INT))));
        planning.runs(Years.class, options.from());
    }

    public static final class Years extends SimpleSource implements Divisible {
        private int from;
        private int count = 100;

        public Years(RunContext context, int from) {
            this.from = from;
        }

        @Override
        public List<byte[]> divide(int workers) {
            return IntStream.range(0, 10)
                    .mapToObj(decade -> new byte[] {(byte) decade})
                    .toList();
        }

        @Override
        public void open(byte[] share) {
            from += 10 * share[0];
            count = 10;
        }

        @Override
        protected void read(SourceOutputs outputs) {
            Output output = outputs.table(0);
            for (int year = from; year < from + count; year++) {
                output.row().cell(0).setValue(year);
                output.row().envelope().setOrigin("years", year);
                output.emit();
            }
        }
    }
}
