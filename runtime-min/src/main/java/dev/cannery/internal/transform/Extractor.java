package dev.cannery.internal.transform;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;
import java.util.Optional;

/** Puts the groups of a regular expression's first match into columns. */
public final class Extractor implements Transform {
    private final TextCell text;
    private final Matcher matcher;
    private final TextCell[] groups;
    private final List<Optional<String>> defaults;
    private final Output output;

    public Extractor(
            TransformContext context, Column from, String pattern, List<Column> into, List<Optional<String>> defaults) {
        this.text = context.input().cell(from, TextCell.class);
        this.matcher = Pattern.compile(pattern).matcher("");
        this.output = context.output();
        this.groups = TextCells.of(output.row(), into);
        this.defaults = defaults;
    }

    @Override
    public void process(Row input) {
        if (!text.isNull() && matcher.reset(text.get()).find()) {
            for (int i = 0; i < groups.length; i++) {
                groups[i].set(matcher.group(i + 1));
            }
        } else {
            for (int i = 0; i < defaults.size(); i++) {
                groups[i].set(defaults.get(i).orElse(null));
            }
        }
        output.emit();
    }
}
