package dev.cannery.internal.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.RowKind;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.List;

/** The runtime of {@code row_kind_extractor}. */
public final class ExtractKind implements Transform {
    private static final byte[][] NAMES = new byte[RowKind.values().length][];

    static {
        for (RowKind kind : RowKind.values()) {
            NAMES[kind.ordinal()] = kind.toString().getBytes(UTF_8);
        }
    }

    private final Output output;
    private final TextCell target;
    private final Cell[] strict;
    private final Cell[] loose;

    /** Takes the column for the kind, and those that were {@code not null} and may now lack a value. */
    public ExtractKind(TransformContext context, Column into, List<Column> loosened) {
        output = context.output();
        target = output.row().cell(into, TextCell.class);
        strict = new Cell[loosened.size()];
        loose = new Cell[strict.length];
        for (int i = 0; i < strict.length; i++) {
            strict[i] = context.input().cell(loosened.get(i));
            loose[i] = output.row().cell(loosened.get(i));
        }
    }

    @Override
    public void process(Row input) {
        Envelope envelope = input.envelope();
        RowKind kind = envelope.kind();
        boolean partial = envelope.isPartial();
        target.view(NAMES[kind.ordinal()], 0, NAMES[kind.ordinal()].length);
        for (int i = 0; i < strict.length; i++) {
            loose[i].viewOf(strict[i]);
        }
        envelope.setKind(RowKind.INSERT);
        envelope.setPartial(false);
        try {
            output.emit();
        } finally {
            // Other branches share the envelope.
            envelope.setKind(kind);
            envelope.setPartial(partial);
        }
    }
}
