package dev.cannery.codegen.internal.builtin.text;

import com.google.auto.service.AutoService;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.plan.Accepts;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Example;
import dev.cannery.api.plan.Factory;
import dev.cannery.api.plan.Range;
import dev.cannery.api.plan.TransformPlanning;
import dev.cannery.internal.transform.Splitter;
import java.util.List;

/** The {@code split} transform. */
@AutoService(Factory.class)
public final class Split extends TextTransform<Split.Options> {
    @Doc("Splits text into columns. The last takes the rest, and missing parts are null.")
    @Example(
            fields = "name: string",
            yaml = "split: {from: name, separator: ' ', into: [first, rest]}",
            in = "{\"name\":\"Ann B Lee\"}\n{\"name\":\"Cy\"}",
            out =
                    "{\"name\":\"Ann B Lee\",\"first\":\"Ann\",\"rest\":\"B Lee\"}\n{\"name\":\"Cy\",\"first\":\"Cy\",\"rest\":null}")
    public record Options(
            @Accepts(Kind.STRING) @Doc("The text.") Column from,

            @Range(min = 1) @Doc("What separates the parts, taken literally.")
            String separator,

            @Range(min = 1) @Doc("The columns for the parts.")
            List<String> into) {}

    public Split() {
        super("split", Options.class, "Split text");
    }

    @Override
    public void plan(Options options, TransformPlanning planning) {
        planning.runs(
                Splitter.class, options.from(), options.separator(), add(options.into(), options.from(), planning));
    }
}
