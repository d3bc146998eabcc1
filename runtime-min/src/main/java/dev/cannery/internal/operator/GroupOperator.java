package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Background;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Merge;
import dev.cannery.internal.store.spill.Sorter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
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
    private static final VarHandle POSITIONS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int MAX_PARTITIONS = 64;

    /** Added to the positions of rows that would have waited for an input that is read first. */
    private static final long WAITED = 1L << 60;

    private final TransformInstance firstCopy;
    private final int partitions;
    private final Sorter sorter;
    private long rows;
    private int ended;

    GroupOperator(OperatorEnvironment environment, TransformInstance firstCopy) {
        super(environment);
        this.firstCopy = firstCopy;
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
            void take(Entry entry) {
                long position = rows++ + (first ? 0 : WAITED);
                POSITIONS.set(entry.array(), entry.start() + entry.length() - Long.BYTES, position);
                sorter.add(entry);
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
        List<GroupPartition> all = new ArrayList<>(List.of(new GroupPartition(environment, firstCopy)));
        while (all.size() < partitions) {
            all.add(new GroupPartition(environment, environment.open(all.size(), null)));
        }
        Background.runAll(partitions, partition -> all.get(partition).run(sorter.sorted(partition)));

        List<Entries> badRows = new ArrayList<>();
        List<Entries> results = new ArrayList<>();
        for (GroupPartition partition : all) {
            badRows.add(partition.badRows());
            results.add(partition.results());
        }
        report(new Merge(badRows));
        environment.context.drain(new PackedResults(environment, new Merge(results)));
    }

    private void report(Entries badRows) {
        Entry entry = badRows.next();
        if (entry == null) {
            return;
        }
        OperatorContext.Downstream downstream = environment.context.downstream(firstCopy.outputs());
        for (; entry != null; entry = badRows.next()) {
            downstream.reject(firstCopy.input(firstCopy.load(entry)), GroupPartition.cause(entry));
        }
        downstream.release();
    }
}
