package dev.cannery.internal.format.json;

import dev.cannery.api.run.RunException;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.value.json.JsonSyntax;
import dev.cannery.internal.value.json.Wrappers;

/** Cuts JSON Lines, and stops the run if the first of them wraps rows instead of being one. */
final class RowLineCutter implements TextInputFormat.Cutter {
    private final LineCutter lines = new LineCutter();
    private final Wrappers wrappers;
    private boolean begun;

    RowLineCutter(Wrappers wrappers) {
        this.wrappers = wrappers;
    }

    @Override
    public int cut(Chunk chunk, boolean last) {
        int cut = lines.cut(chunk, last);
        int first = begun ? cut : JsonSyntax.space(chunk.bytes(), chunk.start(), cut, false);
        if (first < cut) {
            begun = true;
            String problem =
                    wrappers.problem(chunk.bytes(), first, LineCutter.lineEnd(chunk.bytes(), first, cut), false, false);
            if (problem != null) {
                throw new RunException(chunk.place() + ":" + DocumentCutter.lineAt(chunk, first) + ": " + problem);
            }
        }
        return cut;
    }

    @Override
    public long line() {
        return lines.line();
    }

    @Override
    public String whyEndless() {
        return lines.whyEndless();
    }
}
