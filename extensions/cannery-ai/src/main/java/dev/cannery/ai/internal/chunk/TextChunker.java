package dev.cannery.ai.internal.chunk;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunException;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives one row for each piece of a text. Null text gives one row with a null piece, so that no row is lost. */
public final class TextChunker implements Transform {
    private final Cutter cutter;
    private final Output output;
    private final TextCell text;
    private final TextCell piece;
    private final IntegerCell index;

    public TextChunker(TransformContext context, Cutter cutter, Column text, Column piece, Column index) {
        this.cutter = cutter;
        this.output = context.output();
        this.text = context.input().cell(text, TextCell.class);
        this.piece = output.row().cell(piece, TextCell.class);
        this.index = output.row().cell(index, IntegerCell.class);
    }

    @Override
    public void process(Row input) {
        if (input.envelope().isPartial()) {
            throw new RunException(input.envelope().origin()
                    + ": chunk needs the whole old row to remove its pieces, but the source did not send it;"
                    + " set REPLICA IDENTITY FULL on a PostgreSQL table, or binlog_row_image=FULL on MySQL");
        }
        List<@Nullable String> pieces =
                text.isNull() ? Collections.singletonList(null) : new ArrayList<>(cutter.cut(text.get()));
        for (int i = 0; i < pieces.size(); i++) {
            piece.set(pieces.get(i));
            index.set(i);
            output.emit();
        }
    }
}
