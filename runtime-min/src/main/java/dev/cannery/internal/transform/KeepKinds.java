package dev.cannery.internal.transform;

import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The runtime of {@code type_filter}. */
public final class KeepKinds implements Transform {
    private final Output output;
    private final Set<RowKind> kinds;

    public KeepKinds(TransformContext context, List<RowKind> kinds) {
        this.output = context.output();
        this.kinds = EnumSet.copyOf(kinds);
    }

    @Override
    public void process(Row input) {
        if (kinds.contains(input.envelope().kind())) {
            output.emit();
        }
    }
}
