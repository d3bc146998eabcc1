package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.Source;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import org.jspecify.annotations.Nullable;

/** Packed results as a source: one thread at a time cuts a batch from them, and all threads unpack their batches. */
final class PackedResults implements Source<Buffer> {
    /** About how many packed bytes make one part of an operator's results. */
    static final int PART_SIZE = 256 << 10;

    private final OperatorEnvironment environment;
    private final Entries entries;

    /** Takes entries whose value is an output's number and then a row. */
    PackedResults(OperatorEnvironment environment, Entries entries) {
        this.environment = environment;
        this.entries = entries;
    }

    @Override
    public Reader<Buffer> reader(SourceOutputs sourceOutputs) {
        Output[] outputs = new Output[environment.ports.outputs().size()];
        RowPacker[] packers = new RowPacker[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = sourceOutputs.table(i);
            packers[i] = environment.packer(outputs[i].row());
        }
        Buffer batch = new Buffer(1 << 10);
        return new Reader<>() {
            @Override
            public @Nullable Buffer next() {
                batch.setLength(0);
                Entry entry;
                while (batch.length() < PART_SIZE && (entry = entries.next()) != null) {
                    entry.appendTo(batch);
                }
                return batch.length() == 0 ? null : batch;
            }

            @Override
            public void read(Buffer part) {
                Entry entry = new Entry();
                for (int position = 0; position < part.length(); ) {
                    position = entry.moveTo(part.array(), position);
                    int output = OperatorInput.input(entry);
                    packers[output].unpack(entry.array(), OperatorInput.row(entry));
                    outputs[output].emit();
                }
            }
        };
    }
}
