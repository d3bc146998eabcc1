package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Background;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Merge;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.value.Words;
import java.util.List;

/**
 * Runs the keyed shape on bounded input. Rows are sorted by key into one partition per thread; each partition's copy then sees
 * one key at a time; and a second sort puts the results back into the order that one copy would have given them in,
 * had it seen the rows as they came.
 *
 * <p>An entry's key is its partition, the row's key, and a rank that puts inputs that are read first before the others. Its
 * value ends with the row's position in the input.
 */
final class GroupOperator extends TransformOperator {
    private static final int MAX_PARTITIONS = 64;

    /** Added to the positions of rows that would have waited for an input that is read first. */
    private static final long WAITED = 1L << 60;

    private final int partitions;
    private final Sorter sorter;
    private long rows;
    private int ended;

    GroupOperator(OperatorEnvironment environment) {
        super(environment);
        this.partitions = Math.min(MAX_PARTITIONS, environment.context.threads());
        this.sorter = new Sorter(environment.spill, partitions, environment.context.threads(), true);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        boolean first = environment.isFirst(input);
        return new OperatorInput(environment, input, row) {
            @Override
            void key() {
                int partition = batch.length();
                batch.append(0);
                key.pack(batch);
                long hash = Integer.toUnsignedLong(KeyPacker.hash(batch.array(), partition + 1, batch.length()));
                batch.array()[partition] = (byte) ((hash * partitions) >>> Integer.SIZE);
                batch.append(first ? 0 : 1);
            }

            @Override
            void trailer() {
                batch.appendBigEndian(0, Long.BYTES);
            }

            @Override
            void take(byte[] entries, int length) {
                Entries all = Entries.in(entries, length);
                for (Entry entry = all.next(); entry != null; entry = all.next()) {
                    long position = rows++ + (first ? 0 : WAITED);
                    Words.set(entries, entry.start() + entry.length() - Long.BYTES, Long.reverseBytes(position));
                    sorter.add(entry);
                }
            }
        };
    }

    @Override
    public void end(int input) throws Exception {
        if (++ended == environment.inputs()) {
            environment.heap.over(this::runGroups);
        }
    }

    private void runGroups() throws Exception {
        sorter.finish();
        environment.copy(partitions - 1);
        Entries[] results = new Entries[partitions];
        Background.runAll(partitions, partition -> {
            SortedGroups groups = new SortedGroups(environment, environment.copy(partition));
            groups.accept(sorter.sorted(partition), 1);
            environment.copy(partition).endOfInput();
            results[partition] = groups.results();
        });
        environment.context.drain(new PackedResults(environment, new Merge(List.of(results))));
    }
}
