package dev.cannery.internal.format.change;

import dev.cannery.api.data.BadRowException;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.format.json.LineCutter;
import dev.cannery.internal.value.json.JsonNode;

/**
 * Cuts a file of change messages. It reads ahead to the first change of the source's table, so that which table that is
 * does not depend on which thread decodes first.
 */
final class MessageCutter implements TextInputFormat.Cutter {
    private final LineCutter lines = new LineCutter();
    private final MessageDialect dialect;
    private final TableChoice choice;
    private final boolean lastFile;
    private boolean nameless;

    MessageCutter(MessageDialect dialect, TableChoice choice, boolean lastFile) {
        this.dialect = dialect;
        this.choice = choice;
        this.lastFile = lastFile;
    }

    @Override
    public int cut(Chunk chunk, boolean last) {
        int cut = lines.cut(chunk, last);
        for (int at = chunk.start(); at < cut && !nameless && choice.taken().isEmpty(); ) {
            int end = LineCutter.lineEnd(chunk.bytes(), at, cut);
            survey(chunk.bytes(), at, end);
            at = LineCutter.nextLine(chunk.bytes(), end, cut);
        }
        if (last && lastFile && !nameless) {
            choice.requireNoMisnomer();
        }
        return cut;
    }

    private void survey(byte[] bytes, int from, int to) {
        try {
            JsonNode message = JsonNode.parse(bytes, from, to);
            JsonNode row = ChangeMessage.firstRow(dialect, message);
            String table = ChangeMessage.table(dialect, message);
            if (row == null) {
                return;
            } else if (table == null) {
                nameless = true;
            } else if (choice.wants(table)) {
                choice.take(table);
            } else {
                choice.leaveOut(table, row);
            }
        } catch (BadRowException e) {
            // The decoder reports it, in its turn.
        }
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
