package ${package};

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;

/** The half that runs in the jar, once for each thread. Every row passes through the same cells. */
public final class Mask implements Transform {
    private final TextCell text;
    private final TextCell masked;
    private final int keep;
    private final Output output;

    public Mask(TransformContext context, MaskOptions options, Column maskedColumn) {
        output = context.output();
        text = context.input().cell(options.field(), TextCell.class);
        masked = output.row().cell(maskedColumn, TextCell.class);
        keep = options.keep();
    }

    @Override
    public void process(Row input) {
        if (!text.isNull()) {
            String value = text.get();
            int hidden = Math.max(0, text.codePoints() - keep);
            masked.set("*".repeat(hidden) + value.substring(value.offsetByCodePoints(0, hidden)));
        }
        output.emit();
    }
}
