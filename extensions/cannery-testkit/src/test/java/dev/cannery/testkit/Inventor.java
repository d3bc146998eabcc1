package dev.cannery.testkit;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** Names a contributor that never was, and assumes a column without checking for it. */
@AutoService(Factory.class)
public final class Inventor implements TransformFactory<Inventor.Options> {
    public record Options(@Shorthand String origin) {}

    @Override
    public String key() {
        return "inventor";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public Lineage lineage() {
        return Lineage.EXPLICIT;
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        planning.dependsOn(List.of(planning.input().schema().find("n").orElseThrow()));
        planning.runs(Runner.class, options.origin());
    }

    public record Runner(TransformContext context, String origin) implements Transform {
        @Override
        public void process(Row row) {
            context.output().emit(origin.isEmpty() ? List.of() : List.of(List.of(origin)));
        }
    }
}
