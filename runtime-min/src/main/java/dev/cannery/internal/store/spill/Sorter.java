package dev.cannery.internal.store.spill;

import dev.cannery.api.data.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;

/**
 * A stable sort of any number of entries, of which no key is the start of another. Entries are sorted a buffer at a time
 * into runs, which are merged as they are read. A run stays in its buffer while memory is ample, and else goes on a tape.
 *
 * <p>With several <em>lanes</em>, a key's first byte names its lane, and each lane can be read by a thread of its own.
 */
public final class Sorter {
    /** How many pages all lanes together may have open while they merge. */
    private static final int OPEN_PAGES = 512;

    private final Spill spill;
    private final int lanes;
    private final int helpers;
    private final int runSize;

    /** For each run, its entries in each lane. */
    private final List<Future<Entries[]>> runs = new ArrayList<>();

    /** What earlier runs have finished with. New memory would cost as much time as the sort. */
    private final Queue<Buffer> spareBuffers = new ConcurrentLinkedQueue<>();

    private final Queue<RadixSort> spareSorts = new ConcurrentLinkedQueue<>();
    private Buffer unsorted = new Buffer(0);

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
        makeRoom(entry.length());
        entry.appendTo(unsorted);
    }

    public Sorter addAll(Entries entries) {
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            add(entry);
        }
        return this;
    }

    /** Adds the entries that fill the start of an array. */
    public void addAll(byte[] entries, int length) {
        if (unsorted.length() + length <= runSize) {
            makeRoom(length);
            unsorted.append(entries, 0, length);
        } else {
            addAll(Entries.in(entries, length));
        }
    }

    private void makeRoom(int length) {
        if (unsorted.length() > 0 && unsorted.length() + length > runSize) {
            endRun(helpers > 0);
            Buffer spare = spareBuffers.poll();
            unsorted = spare != null ? spare : new Buffer(runSize);
        } else if (unsorted.length() + length > Math.max(runSize / 8, unsorted.array().length)) {
            // Doubling could overshoot by as much again.
            Buffer whole = new Buffer(runSize);
            whole.append(unsorted.array(), 0, unsorted.length());
            unsorted = whole;
        }
    }

    /** Says that every entry has been added. */
    public Sorter finish() {
        if (unsorted.length() > 0) {
            endRun(false);
        }
        unsorted = new Buffer(0);
        runs.forEach(Background::await);
        spareBuffers.clear();
        spareSorts.clear();
        return this;
    }

    private void endRun(boolean inBackground) {
        Buffer entries = unsorted;
        if (!inBackground) {
            runs.add(CompletableFuture.completedFuture(sort(entries)));
            return;
        }
        if (runs.size() >= helpers) {
            Background.await(runs.get(runs.size() - helpers));
        }
        runs.add(Background.start(() -> sort(entries)));
    }

    private Entries[] sort(Buffer entries) {
        RadixSort sort = Objects.requireNonNullElseGet(spareSorts.poll(), RadixSort::new);
        int[] order = sort.order(entries);
        spareSorts.add(sort);
        long size = entries.array().length + (long) order.length * Integer.BYTES;
        if (lanes == 1 && spill.claimIfAmple(size)) {
            return new Entries[] {new SortedBuffer(entries.array(), order, () -> spill.release(size))};
        }
        Entries[] run = onTapes(new SortedBuffer(entries.array(), order, () -> {}));
        entries.setLength(0);
        spareBuffers.add(entries);
        return run;
    }

    private Entries[] onTapes(Entries sorted) {
        Entries[] run = new Entries[lanes];
        Entry entry = sorted.next();
        for (int lane = 0; lane < lanes; lane++) {
            Tape tape = new Tape(spill);
            for (; entry != null && (lanes == 1 || entry.array()[entry.keyFrom()] == lane); entry = sorted.next()) {
                tape.add(entry);
            }
            run[lane] = tape.seal().consume();
        }
        return run;
    }

    /** A lane's entries in key order, once {@linkplain #finish() finished}. They can be read only once. */
    public Entries sorted(int lane) {
        List<Entries> sources = new ArrayList<>();
        for (Future<Entries[]> run : runs) {
            sources.add(Background.await(run)[lane]);
        }
        int width = Math.max(16, OPEN_PAGES / lanes);
        while (sources.size() > width) {
            List<Entries> fewer = new ArrayList<>();
            for (int from = 0; from < sources.size(); ) {
                // Once the rest would fit the last merge, they need no copy.
                int excess = fewer.size() + sources.size() - from - width;
                int to = Math.min(sources.size(), from + Math.max(1, Math.min(width, excess + 1)));
                List<Entries> some = sources.subList(from, to);
                fewer.add(
                        some.size() == 1
                                ? some.get(0)
                                : new Tape(spill).addAll(new Merge(some)).seal().consume());
                from = to;
            }
            sources = fewer;
        }
        return sources.size() == 1 ? sources.get(0) : new Merge(sources);
    }
}
