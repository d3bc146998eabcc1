package com.example.acme;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.SourceFactory;
import dev.cannery.api.plan.SourcePlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.Setting;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;

/** A user's incremental source: the numbers from 1 that no earlier run has delivered, each as a part. */
@AutoService(Factory.class)
public final class Tickets implements SourceFactory<Tickets.Options> {
    @Doc("Gives each ticket once.")
    public record Options(
            @Shorthand @Doc("The last ticket so far.") Setting last) {}

    @Override
    public String key() {
        return "tickets";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public void plan(Options options, SourcePlanning planning) {
        planning.table(new Table(planning.tableName(), Schema.of(new Column("n", Type.BIGINT))).withIncremental(true));
        planning.runs(Dispenser.class, options.last());
    }

    public static final class Dispenser implements Source<Long> {
        private final long last;
        private long taken;

        public Dispenser(RunContext context, Setting last) {
            this.last = Long.parseLong(context.resolve(last));
        }

        @Override
        public void resume(String position) {
            taken = Long.parseLong(position);
        }

        @Override
        public String position() {
            return Long.toString(taken);
        }

        @Override
        public Reader<Long> reader(SourceOutputs outputs) {
            Output output = outputs.table(0);
            return new Reader<>() {
                @Override
                public Long next() {
                    return taken < last ? Long.valueOf(++taken) : null;
                }

                @Override
                public void read(Long ticket) {
                    output.row().cell(0).setValue(ticket);
                    output.row().envelope().setOrigin("tickets", ticket);
                    output.emit();
                }
            };
        }
    }
}
