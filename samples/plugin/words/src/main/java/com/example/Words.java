package com.example;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Lineage;
import dev.cannery.api.plan.OutputTable;
import dev.cannery.api.plan.Shorthand;
import dev.cannery.api.plan.TransformFactory;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A flat-map: one row for each word of a text. */
public final class Words implements TransformFactory<Words.Options> {
    @Doc("Gives one row for each word of a text, in the text's place.")
    public record Options(
            @Shorthand @Accepts(Kind.STRING) @Doc("The text.") Column field,
            @Default("word") @Doc("The word's column.") String as) {}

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
        OutputTable output = planning.output();
        output.drop(options.field().name());
        output.key(List.of());
        Column word = output.set(options.as(), Type.STRING.notNull(), options.field());
        planning.dependsOn(List.of(options.field()));
        planning.runs(Splitter.class, options.field(), word);
    }

    public static final class Splitter implements Transform {
        private static final Pattern WORD = Pattern.compile("\\p{L}+");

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
            Matcher words = WORD.matcher(text.isNull() ? "" : text.get());
            while (words.find()) {
                word.set(words.group());
                output.emit();
            }
        }
    }
}
