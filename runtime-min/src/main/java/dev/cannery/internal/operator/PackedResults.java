package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Source;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes on packed results: one thread at a time cuts a batch from them, and all threads unpack their batches. */
final class PackedResults implements OperatorContext.Parts<Buffer> {
    /** About how many packed bytes make one part of an operator's results. */
    static final int PART_SIZE = 256 << 10;

    private final OperatorEnvironment environment;
    private final Entries entries;

    /** Takes entries whose value is as a {@link ResultPacker} writes it. */
    PackedResults(OperatorEnvironment environment, Entries entries) {
        this.environment = environment;
        this.entries = entries;
    }

    @Override
    public Source.Reader<Buffer> reader(OperatorContext.Outlet outlet) {
        return new Unpacker(outlet);
    }

    private final class Unpacker implements Source.Reader<Buffer> {
        private final RowPacker[] packers;
        private final OperatorContext.Results results;
        private final Buffer batch = new Buffer(1 << 10);
        private final Entry entry = new Entry();

        Unpacker(OperatorContext.Outlet outlet) {
            List<Row> outputs = environment.newOutputs();
            packers = new RowPacker[outputs.size()];
            for (int i = 0; i < packers.length; i++) {
                packers[i] = environment.outputPacker(i, outputs.get(i));
            }
            results = outlet.open(outputs);
        }

        @Override
        public @Nullable Buffer next() {
            batch.setLength(0);
            Entry next;
            while (batch.length() < PART_SIZE && (next = entries.next()) != null) {
                next.appendTo(batch);
            }
            return batch.length() == 0 ? null : batch;
        }

        @Override
        public void read(Buffer part) {
            for (int position = 0; position < part.length(); ) {
                position = pass(part.array(), position);
            }
        }

        private int pass(byte[] bytes, int position) {
            int next = entry.moveTo(bytes, position);
            int output = OperatorInput.input(entry);
            if (output >= 0) {
                packers[output].unpack(bytes, OperatorInput.row(entry));
                results.emit(output);
            } else {
                Row bad = new Row(environment.input(~output).schema());
                int end = environment.inputPacker(~output, bad).unpack(bytes, OperatorInput.row(entry));
                results.reject(bad, ResultPacker.cause(bytes, end));
            }
            return next;
        }
    }
}
