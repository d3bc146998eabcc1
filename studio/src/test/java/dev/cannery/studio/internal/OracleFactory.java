package dev.cannery.studio.internal;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Row;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shape;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.api.run.TransformContext;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;

/** A user's plugin that behaves as a model does, and counts its calls. */
@AutoService(Factory.class)
public final class OracleFactory implements TransformFactory<OracleFactory.Options> {
    static final AtomicInteger CALLS = new AtomicInteger();

    public enum Mood {
        CALM,
        BOLD
    }

    @Doc("Asks <b>an oracle</b>.")
    public record Options(@Doc("How it answers.") Mood mood) {}

    @Override
    public String key() {
        return "oracle";
    }

    @Override
    public Class<Options> options() {
        return Options.class;
    }

    @Override
    public Lineage lineage() {
        return Lineage.ROW_PRESERVING;
    }

    @Override
    public Shape shape() {
        return Shape.ASYNC;
    }

    @Override
    public boolean deterministic() {
        return false;
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        planning.runs(Oracle.class);
    }

    public record Oracle(TransformContext context) implements AsyncTransform<Integer> {
        @Override
        public int maxInFlight() {
            return 1;
        }

        @Override
        public CompletionStage<Integer> start(Row input) {
            return CompletableFuture.completedFuture(CALLS.incrementAndGet());
        }

        @Override
        public void finish(Row input, Integer result) {
            context.output().emit();
        }
    }
}
