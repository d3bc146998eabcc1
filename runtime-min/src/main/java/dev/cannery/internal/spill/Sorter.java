package dev.cannery.internal.spill;

import dev.cannery.internal.text.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * A stable sort of any number of entries, of which no key is the start of another. Entries are sorted a buffer at a
 * time into runs, which are tapes, and the runs are merged as they are read.
 *
 * <p>With several <em>lanes</em>, a key's first byte names its lane, and each lane can be read by a thread of its own.
 */
public final class Sorter {
    /** How many pages all lanes together may have open while they merge. */
    private static final int OPEN_PAGES = 256;

    private final Spill spill;
    private final int lanes;
    private final int helpers;
    private final int runSize;
    private final List<CompletableFuture<Tape[]>> runs = new ArrayList<>();
    private Buffer unsorted = new Buffer(0);
    private int count;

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
            await(runs.get(runs.size() - helpers));
        }
        runs.add(CompletableFuture.supplyAsync(() -> sort(entries, size), Sorter::startThread));
    }

    private static void startThread(Runnable task) {
        Thread thread = new Thread(task, "cannery-sort");
        thread.setDaemon(true);
        thread.start();
    }

    private static Tape[] await(CompletableFuture<Tape[]> run) {
        try {
            return run.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Tape[] sort(Buffer entries, int size) {
        int[] order = RadixSort.order(entries, size);
        Tape[] run = new Tape[lanes];
        Entry entry = new Entry();
        int next = 0;
        for (int lane = 0; lane < lanes; lane++) {
            Tape tape = new Tape(spill);
            for (; next < size; next++) {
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

    /** A lane's entries in key order, once {@linkplain #finish() finished}. They can be read only once. */
    public Entries sorted(int lane) {
        List<Entries> sources = new ArrayList<>();
        for (CompletableFuture<Tape[]> run : runs) {
            sources.add(await(run)[lane].consume());
        }
        int width = Math.max(16, OPEN_PAGES / Math.max(lanes, 2));
        while (sources.size() > width) {
            List<Entries> fewer = new ArrayList<>();
            for (int from = 0; from < sources.size(); from += width) {
                fewer.add(record(new Merge(sources.subList(from, Math.min(sources.size(), from + width)))));
            }
            sources = fewer;
        }
        return new Merge(sources);
    }

    private Entries record(Entries entries) {
        Tape tape = new Tape(spill);
        for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
            tape.add(entry);
        }
        return tape.seal().consume();
    }
}
