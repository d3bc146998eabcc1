package dev.cannery.internal.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.Arrays;
import java.util.List;

/** Splits text at a separator. The parts are views of the text's own bytes. */
public final class Splitter implements Transform {
    private final TextCell text;
    private final byte[] separator;
    private final TextCell[] parts;
    private final Output output;

    public Splitter(TransformContext context, Column from, String separator, List<Column> into) {
        this.text = context.input().cell(from, TextCell.class);
        this.separator = separator.getBytes(UTF_8);
        this.output = context.output();
        this.parts = TextCells.of(output.row(), into);
    }

    @Override
    public void process(Row input) {
        if (!text.isNull()) {
            int end = text.offset() + text.length();
            int start = text.offset();
            for (int i = 0; i < parts.length && start <= end; i++) {
                int stop = i == parts.length - 1 ? end : find(start, end);
                parts[i].view(text.array(), start, stop - start);
                start = stop + separator.length;
            }
        }
        output.emit();
    }

    /** Where the next separator starts, or the end. In UTF-8 no character's bytes occur inside another's. */
    private int find(int from, int end) {
        byte[] bytes = text.array();
        for (int at = from; at + separator.length <= end; at++) {
            if (bytes[at] == separator[0]
                    && Arrays.equals(bytes, at, at + separator.length, separator, 0, separator.length)) {
                return at;
            }
        }
        return end;
    }
}
