package dev.cannery.internal.transform;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.function.Strings;
import dev.cannery.internal.value.TextBuilder;
import java.util.List;

/** Replaces every occurrence of a text in some columns. */
public final class Replacer implements Transform {
    private final TextCell[] before;
    private final TextCell[] after;
    private final TextBuilder[] builders;
    private final TextCell part;
    private final TextCell with;
    private final Output output;

    public Replacer(TransformContext context, List<Column> fields, String part, String with) {
        this.output = context.output();
        this.before = TextCells.of(context.input(), fields);
        this.after = TextCells.of(output.row(), fields);
        this.part = TextCells.holding(part);
        this.with = TextCells.holding(with);
        this.builders = TextCells.builders(fields.size());
    }

    @Override
    public void process(Row input) {
        for (int i = 0; i < before.length; i++) {
            if (!before[i].isNull()) {
                Strings.replace(before[i], part, with, after[i], builders[i]);
            }
        }
        output.emit();
    }
}
