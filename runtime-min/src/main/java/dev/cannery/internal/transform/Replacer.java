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
import java.util.function.UnaryOperator;

/** Replaces every match in some columns. */
public final class Replacer implements Transform {
    private final TextCell[] before;
    private final TextCell[] after;
    private final Output output;
    private final UnaryOperator<String> replace;

    public Replacer(TransformContext context, List<Column> fields, String pattern, String with, boolean regex) {
        this.output = context.output();
        this.before = TextCells.of(context.input(), fields);
        this.after = TextCells.of(output.row(), fields);
        if (regex) {
            Matcher matcher = Pattern.compile(pattern).matcher("");
            Replacement replacement = new Replacement(with, matcher.pattern());
            this.replace = text -> replacement.replaceAll(matcher.reset(text), text);
        } else {
            this.replace = text -> text.replace(pattern, with);
        }
    }

    @Override
    public void process(Row input) {
        for (int i = 0; i < before.length; i++) {
            if (!before[i].isNull()) {
                after[i].set(replace.apply(before[i].get()));
            }
        }
        output.emit();
    }
}
