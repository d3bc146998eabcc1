package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** Emits one row of nulls if no row came. */
public final class DetectEmpty implements Transform {
    private final Output output;
    private boolean anyRow;

    public DetectEmpty(TransformContext context) {
        output = context.output();
    }

    @Override
    public void process(Row input) {
        anyRow = true;
    }

    @Override
    public void endOfInput() {
        if (!anyRow) {
            output.emit(List.of());
        }
    }
}
