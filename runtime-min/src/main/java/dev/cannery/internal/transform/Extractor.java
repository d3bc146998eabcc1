package dev.cannery.internal.transform;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.function.regex.Regex;
import dev.cannery.internal.function.regex.Search;
import java.util.List;
import java.util.Optional;

/** Puts the groups of a regular expression's first match into columns, as views of the text's own bytes. */
public final class Extractor implements Transform {
    private final TextCell text;
    private final Regex regex;
    private final Search search = new Search();
    private final TextCell[] groups;
    private final TextCell[] defaults;
    private final Output output;

    /** Takes the regex with its {@linkplain Regex#table table}. */
    public Extractor(
            TransformContext context,
            Column from,
            String pattern,
            String table,
            List<Column> into,
            List<Optional<String>> defaults) {
        this.text = context.input().cell(from, TextCell.class);
        this.regex = new Regex(pattern, table);
        this.output = context.output();
        this.groups = TextCells.of(output.row(), into);
        this.defaults = new TextCell[defaults.size()];
        for (int i = 0; i < defaults.size(); i++) {
            this.defaults[i] = TextCells.holding(defaults.get(i).orElse(null));
        }
    }

    @Override
    public void process(Row input) {
        if (!text.isNull() && search.begin(regex, text).find()) {
            for (int i = 0; i < groups.length; i++) {
                search.view(i + 1, groups[i]);
            }
        } else {
            for (int i = 0; i < defaults.length; i++) {
                groups[i].viewOf(defaults[i]);
            }
        }
        output.emit();
    }
}
