package dev.cannery.internal.store.spill;

import dev.cannery.api.data.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * A stable sort of any number of entries, of which no key is the start of another. Entries are sorted a buffer at a
 * time into runs, which are tapes, and the runs are merged as they are read.
 *
 * <p>With several <em>lanes</em>, a key's first byte names its lane, and each lane can be read by a thread of its own.
 */
public final class Sorter {
    /** How many pages all lanes together may have open while they merge. */
    private static final int OPEN_PAGES = 256;

    private static final int READ_AHEAD = 64;

    private final Spill spill;
    private final int lanes;
    private final int helpers;
    private final int runSize;
    private final List<Future<Tape[]>> runs = new ArrayList<>();
    private Buffer unsorted = new Buffer(0);
    private int count;

    @SuppressWarnings("unused") // Without this store, the compiler would drop the reading ahead.
    private int touched;

    /**
     * A sorter for one of a run's threads.
     *
     * @param threads how many threads the run has
     * @param background whether runs are sorted on threads of their own, while more entries are added
     */
    public Sorter(Spill spill, int lanes, int threads, boolean background) {
        this.spill = spill;
        this.lanes = lanes;
        this.helpers = background ? threads - 1 : 0;
        this.runSize = spill.workSize(threads);
    }

    public void add(Entry entry) {
        if (count > 0 && unsorted.length() + entry.length() > runSize) {
            endRun(helpers > 0);
            unsorted = new Buffer(runSize);
        }
        entry.appendTo(unsorted);
        count++;
    }

    public Sorter addAll(Entries entries) {
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            add(entry);
        }
        return this;
    }

    /** Says that every entry has been added. */
    public Sorter finish() {
        if (count > 0) {
            endRun(false);
        }
        unsorted = new Buffer(0);
        return this;
    }

    private void endRun(boolean inBackground) {
        Buffer entries = unsorted;
        int size = count;
        count = 0;
        if (!inBackground) {
            runs.add(CompletableFuture.completedFuture(sort(entries, size)));
            return;
        }
        if (runs.size() >= helpers) {
            Background.await(runs.get(runs.size() - helpers));
        }
        runs.add(Background.start(() -> sort(entries, size)));
    }

    private Tape[] sort(Buffer entries, int size) {
        int[] order = RadixSort.order(entries, size);
        Tape[] run = new Tape[lanes];
        Entry entry = new Entry();
        int next = 0;
        for (int lane = 0; lane < lanes; lane++) {
            Tape tape = new Tape(spill);
            for (; next < size; next++) {
                if (next % READ_AHEAD == 0) {
                    readAhead(entries.array(), order, next);
                }
                entry.moveTo(entries.array(), order[next]);
                if (lanes > 1 && entry.array()[entry.keyFrom()] != lane) {
                    break;
                }
                tape.add(entry);
            }
            run[lane] = tape.seal();
        }
        return run;
    }

    /** Loads that do not depend on each other miss the cache together, where those of the copying would in turn. */
    private void readAhead(byte[] entries, int[] order, int from) {
        int sum = 0;
        for (int i = from; i < Math.min(order.length, from + READ_AHEAD); i++) {
            sum += entries[order[i]] + entries[Math.min(entries.length - 1, order[i] + 32)];
        }
        touched = sum;
    }

    /** A lane's entries in key order, once {@linkplain #finish() finished}. They can be read only once. */
    public Entries sorted(int lane) {
        List<Entries> sources = new ArrayList<>();
        for (Future<Tape[]> run : runs) {
            sources.add(Background.await(run)[lane].consume());
        }
        int width = Math.max(16, OPEN_PAGES / Math.max(lanes, 2));
        while (sources.size() > width) {
            List<Entries> fewer = new ArrayList<>();
            for (int from = 0; from < sources.size(); from += width) {
                Merge some = new Merge(sources.subList(from, Math.min(sources.size(), from + width)));
                fewer.add(new Tape(spill).addAll(some).seal().consume());
            }
            sources = fewer;
        }
        return new Merge(sources);
    }
}
