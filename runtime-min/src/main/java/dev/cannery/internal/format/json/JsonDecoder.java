package dev.cannery.internal.format.json;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.file.Chunk;
import dev.cannery.internal.file.TextInputFormat;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonRejects;
import dev.cannery.internal.value.json.JsonRowReader;

/** Turns the JSON objects of chunks into rows, on one thread. */
abstract class JsonDecoder<C> implements TextInputFormat.Decoder<C> {
    final JsonRowReader reader;
    /** The line of the place that {@link #record} is given. */
    long line;

    private final RunContext context;
    private final Output output;
    private final Envelope envelope;
    private final JsonRejects rejects;

    JsonDecoder(RunContext context, TextRules rules, SourceOutputs outputs, boolean oneLine) {
        this.context = context;
        output = outputs.table(0);
        envelope = output.row().envelope();
        reader = new JsonRowReader(output.row(), rules, oneLine);
        rejects = new JsonRejects(output.row().schema(), outputs);
    }

    @Override
    public final void decode(Chunk chunk, C file) {
        int at = chunk.start();
        line = chunk.line();
        while (at < chunk.end()) {
            at = record(chunk, at);
        }
        reader.noteUndeclared(context);
    }

    /** Emits or rejects the next record, if there is one, and returns the place at which to go on. */
    abstract int record(Chunk chunk, int from);

    final void emit(Chunk chunk) {
        envelope.setOrigin(chunk.place(), line);
        output.emit();
    }

    /** Adds to a fault what the record's first byte and its length suggest. */
    BadRowException advise(BadRowException fault, byte first, int length) {
        return fault;
    }

    /** Handles a record that the quick path gave up on. */
    final void readSlowly(Chunk chunk, int from, int to) {
        try {
            // A file that was appended to this one may have brought its byte order mark.
            reader.read(chunk.bytes(), Chunk.afterMark(chunk.bytes(), from, to), to);
        } catch (BadRowException e) {
            rejects.report(
                    chunk.place() + ":" + line, advise(e, chunk.bytes()[from], to - from), chunk.bytes(), from, to);
            return;
        }
        emit(chunk);
    }
}
