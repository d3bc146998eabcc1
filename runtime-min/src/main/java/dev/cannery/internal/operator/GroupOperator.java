package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.graph.Operator;
import dev.cannery.internal.graph.OperatorContext;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Background;
import dev.cannery.internal.spill.Entries;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Merge;
import dev.cannery.internal.spill.Sorter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs the keyed shape on bounded input. Rows are sorted by key into one lane per thread; each lane's copy then sees
 * one key at a time; and a second sort puts the results back into the order that one copy would have given them in,
 * had it seen the rows as they came.
 *
 * <p>An entry's key is its lane, the row's key, and a rank that puts inputs that are read first before the others. Its
 * value ends with the row's position in the input.
 */
final class GroupOperator implements Operator {
    private static final VarHandle POSITIONS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int MAX_LANES = 64;

    /** Added to the positions of rows that would have waited for an input that is read first. */
    private static final long WAITED = 1L << 60;

    private final Site site;
    private final Copy firstCopy;
    private final GroupStore firstStore;
    private final int lanes;
    private final Sorter sorter;
    private long rows;
    private int ended;

    GroupOperator(Site site, Copy firstCopy, GroupStore firstStore) {
        this.site = site;
        this.firstCopy = firstCopy;
        this.firstStore = firstStore;
        this.lanes = Math.min(MAX_LANES, site.context.threads());
        this.sorter = new Sorter(site.spill, lanes, site.context.threads(), true);
    }

    static long position(Entry entry) {
        return (long) POSITIONS.get(entry.array(), entry.start() + entry.length() - Long.BYTES);
    }

    static boolean sameGroup(Entry one, Entry other) {
        return one.keyLength() == other.keyLength()
                && Arrays.equals(
                        one.array(), one.keyFrom(), one.keyTo() - 1, other.array(), other.keyFrom(), other.keyTo() - 1);
    }

    @Override
    public Sink.Writer writer(int input, Row row) {
        KeyPacker key = new KeyPacker(row, site.key(input));
        boolean first = site.isFirst(input);
        return new Intake(site, input, row) {
            @Override
            void key() {
                int lane = batch.length();
                batch.append(0);
                key.pack(batch);
                long hash = Integer.toUnsignedLong(KeyPacker.hash(batch.array(), lane + 1, batch.length()));
                batch.array()[lane] = (byte) ((hash * lanes) >>> Integer.SIZE);
                batch.append(first ? 0 : 1);
            }

            @Override
            void trailer() {
                KeyPacker.packBytes(0, Long.BYTES, batch);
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
    public void flush() {}

    @Override
    public void end(int input) throws Exception {
        if (++ended == site.inputs()) {
            site.heap.over(this::runGroups);
        }
    }

    private void runGroups() throws Exception {
        sorter.finish();
        List<Lane> all = new ArrayList<>(List.of(new Lane(site, firstCopy, firstStore)));
        while (all.size() < lanes) {
            GroupStore store = new GroupStore(site);
            all.add(new Lane(site, site.open(all.size(), store), store));
        }
        Background.runAll(lanes, lane -> all.get(lane).run(sorter.sorted(lane)));

        List<Entries> badRows = new ArrayList<>();
        List<Entries> results = new ArrayList<>();
        for (Lane lane : all) {
            badRows.add(lane.badRows());
            results.add(lane.results());
        }
        report(new Merge(badRows));
        site.context.drain(new Results(site, new Merge(results)));
    }

    private void report(Entries badRows) {
        Entry entry = badRows.next();
        if (entry == null) {
            return;
        }
        OperatorContext.Downstream downstream = site.context.downstream(firstCopy.outputs());
        for (; entry != null; entry = badRows.next()) {
            downstream.reject(firstCopy.input(firstCopy.load(entry)), Lane.cause(entry));
        }
        downstream.release();
    }

    @Override
    public void close() throws Exception {
        site.close();
    }
}
