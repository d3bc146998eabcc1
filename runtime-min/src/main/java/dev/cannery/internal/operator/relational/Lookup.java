package dev.cannery.internal.operator.relational;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.TransformContext;
import dev.cannery.internal.operator.Join;
import dev.cannery.internal.run.KeyText;
import java.util.Arrays;
import java.util.List;

/** Adds fields from the one row of another table that has the same key. */
public final class Lookup extends Join {
    private final Row into;
    private final Row from;
    private final List<String> key;
    private final Output output;
    private final Cell[] sources;
    private final Cell[] targets;
    private final boolean needsLineage;

    /** Fills each of the {@code added} columns from the one of {@code taken} in the same position. */
    public Lookup(TransformContext context, List<String> key, List<Column> taken, List<Column> added) {
        super(context, context.input("from"), key);
        this.into = context.input();
        this.from = context.input("from");
        this.key = key;
        this.output = context.output();
        this.needsLineage = context.needsLineage();
        this.sources = new Cell[taken.size()];
        this.targets = new Cell[taken.size()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = from.cell(taken.get(i));
            targets[i] = output.row().cell(added.get(i));
        }
    }

    @Override
    protected void join(Matches matches) {
        boolean found = matches.next();
        for (int i = 0; found && i < sources.length; i++) {
            targets[i].viewOf(sources[i]);
        }
        if (found && needsLineage) {
            output.emit(Arrays.asList(into.envelope().lineage(), from.envelope().lineage()));
        } else {
            output.emit();
        }
    }

    @Override
    protected boolean isUnique() {
        return true;
    }

    @Override
    protected RunException repeated(String earlierOrigin) {
        return new RunException("a key is repeated in the table to look up: " + KeyText.of(from, key) + " is at "
                + earlierOrigin + " and again at " + from.envelope().origin()
                + "; use dedupe on it first, or nest to keep every match");
    }
}
