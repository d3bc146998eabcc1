package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;

/** Passes on the first row of each key, and offers the others on a second output. */
public final class Dedupe implements Transform {
    private final Output firsts;
    private final Output duplicates;
    private final BooleanCell seen;

    public Dedupe(TransformContext context) {
        Column flag = new Column("seen", Type.BOOLEAN);
        firsts = context.output();
        duplicates = context.output("duplicates");
        seen = context.store().values(Schema.of(flag)).cell(flag, BooleanCell.class);
    }

    @Override
    public void process(Row input) {
        Output output = seen.isNull() ? firsts : duplicates;
        seen.set(true);
        output.emit();
    }
}
