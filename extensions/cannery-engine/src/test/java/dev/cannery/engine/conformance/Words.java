package dev.cannery.engine.conformance;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** A user's per-row plugin: a row for each word of a text. */
public final class Words implements TransformFactory<Words.Options> {
    @Doc("Adds each word of a text to a copy of its row.")
    public record Options(@Shorthand @Doc("The text.") Column field) {}

    @Override
    public String key() {
        return "words";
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
        planning.output().key(List.of());
        planning.runs(Splitter.class, options.field(), planning.output().set("word", Type.STRING, options.field()));
    }

    public static final class Splitter implements Transform {
        private final TextCell text;
        private final TextCell word;
        private final Output output;

        public Splitter(TransformContext context, Column from, Column into) {
            output = context.output();
            text = context.input().cell(from, TextCell.class);
            word = output.row().cell(into, TextCell.class);
        }

        @Override
        public void process(Row input) {
            for (String each : text.isNull() ? new String[0] : text.get().split(" ", -1)) {
                word.set(each);
                output.emit();
            }
        }
    }
}
