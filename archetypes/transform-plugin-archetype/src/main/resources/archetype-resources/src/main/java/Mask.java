package ${package};

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Transform;
import dev.cannery.api.run.TransformContext;
import java.util.Arrays;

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
            mask();
        }
        output.emit();
    }

    /** Works on the UTF-8 itself, so a row allocates nothing. text.get() and masked.set(String) are the easy way. */
    private void mask() {
        byte[] utf8 = text.array();
        int end = text.offset() + text.length();
        int start = end;
        int kept = 0;
        while (kept < keep && start > text.offset()) {
            boolean startsCharacter = (utf8[--start] & 0xC0) != 0x80;
            kept += startsCharacter ? 1 : 0;
        }
        int hidden = text.codePoints() - kept;
        byte[] result = masked.buffer(hidden + end - start);
        Arrays.fill(result, 0, hidden, (byte) '*');
        System.arraycopy(utf8, start, result, hidden, end - start);
        masked.view(result, 0, hidden + end - start);
    }
}
