package dev.cannery.internal.transform;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Replacement;
import dev.cannery.internal.function.regex.Search;
import dev.cannery.internal.value.TextBuilder;
import java.util.List;

/** Replaces every match of a regex in some columns. */
public final class RegexReplacer implements Transform {
    private final TextCell[] before;
    private final TextCell[] after;

    private final Replacement replacement;
    private final Search search = new Search();
    private final TextBuilder[] builders;
    private final Output output;

    /** Takes the regex with its {@linkplain Regex#table table}. */
    public RegexReplacer(TransformContext context, List<Column> fields, String pattern, String table, String with) {
        this.output = context.output();
        this.before = TextCells.of(context.input(), fields);
        this.after = TextCells.of(output.row(), fields);
        this.replacement = new Replacement(with, new Regex(pattern, table));
        this.builders = TextCells.builders(fields.size());
    }

    @Override
    public void process(Row input) {
        for (int i = 0; i < before.length; i++) {
            if (!before[i].isNull()) {
                replacement.replaceAll(before[i], after[i], search, builders[i]);
            }
        }
        output.emit();
    }
}
