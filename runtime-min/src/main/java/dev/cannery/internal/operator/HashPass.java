package dev.cannery.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.cannery.internal.store.hash.HashTable;
import dev.cannery.internal.store.hash.Lookahead;
import dev.cannery.internal.store.hash.MemoryAccount;
import dev.cannery.internal.store.spill.Background;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Merge;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes rows in input order past a hash table, for as long as the table fits the budget. If it outgrows that, its contents
 * and all further rows go to {@link Partitions}. Each of those then gets a pass of its own, one level deeper, and their
 * results are merged by {@linkplain ResultPacker place}. So the results are the same whether it spills or not.
 */
abstract class HashPass extends ResultPacker {
    /** In the place of an input's number, marks an entry that holds what the table knew of its key. */
    static final int EVICTED = -2;

    /** A pass at this depth has 1 in 262,144 of the keys. If they do not fit, that is because of a single one. */
    static final int DEEPEST = 3;

    final OperatorEnvironment environment;
    final TransformInstance copy;
    final int depth;
    final MemoryAccount memory;
    final HashTable table;

    /** The place of what the copy emits now. At the first depth results arise in order, and need none. */
    long place;

    private final Tape results;
    private final Entry row = new Entry();
    private final Lookahead ahead;
    private @Nullable Partitions partitions;

    HashPass(OperatorEnvironment environment, TransformInstance copy, int depth, int headerSize) {
        super(environment, copy);
        this.environment = environment;
        this.copy = copy;
        this.depth = depth;
        this.memory = environment.newAccount();
        this.table = new HashTable(memory, headerSize);
        this.ahead = new Lookahead(table, Long.BYTES);
        this.results = new Tape(environment.spill);
        copy.sendTo(this);
    }

    /** Takes an {@link OperatorInput}'s entry, or an {@link #EVICTED} one. */
    abstract void accept(Entry entry, int hash) throws Exception;

    /** Writes out the table, as entries from which {@link #accept} would build it again. */
    abstract void evict(Partitions into);

    /** Emits what is left in the table after the last row. */
    abstract void finish() throws Exception;

    /** A pass of the same kind for one partition. */
    abstract HashPass deeper(TransformInstance other);

    /** Whether the table can still be moved to partitions. */
    boolean maySpill() {
        return depth < DEEPEST;
    }

    void release() {
        table.release();
    }

    final boolean hasSpilled() {
        return partitions != null;
    }

    /** Takes the entries that fill the start of an array. */
    final void add(byte[] entries, int length) throws Exception {
        int at = 0;
        while (at < length && hasRoom()) {
            at = acceptBlock(entries, at, length);
        }
        while (at < length) {
            at = row.moveTo(entries, at);
            partition(row, requireNonNull(partitions));
        }
    }

    /** Takes the entries of a sealed tape, which it consumes. */
    final void add(Tape tape) throws Exception {
        for (int page = 0; page < tape.pages(); page++) {
            byte[] entries = tape.consume(page);
            add(entries, entries.length);
        }
    }

    /** Makes room for a block of entries, or else moves the table to partitions. */
    final boolean hasRoom() {
        if (partitions == null && !table.makeRoom(!maySpill()) && maySpill()) {
            partitions = new Partitions(environment.spill, depth);
            evict(partitions);
            release();
        }
        return partitions == null;
    }

    private int acceptBlock(byte[] entries, int from, int to) throws Exception {
        int at = from;
        for (int i = 0, count = ahead.look(entries, from, to); i < count; i++) {
            at = row.moveTo(entries, at);
            place = depth == 0 ? 0 : OperatorInput.position(row);
            accept(row, ahead.hashes[i]);
        }
        return at;
    }

    void partition(Entry entry, Partitions into) {
        into.add(entry, HashTable.hash(entry));
    }

    @Override
    final long place() {
        return place;
    }

    @Override
    final void keep(Entry result) {
        results.add(result);
    }

    /** Passes on the results so far. If the table has spilled, those are all; otherwise it is still there to be read. */
    final void drain() throws Exception {
        countUnread();
        if (results.size() > 0 || hasSpilled()) {
            environment.context.drain(new PackedResults(environment, results(environment.context.threads())));
        }
    }

    private Entries results(int threads) throws Exception {
        List<Entries> all = new ArrayList<>();
        all.add(results.seal().consume());
        if (partitions != null) {
            all.addAll(reduceAll(partitions.seal(), threads));
        }
        return all.size() == 1 ? all.get(0) : new Merge(all);
    }

    /** Threads take the partitions in order, so the failure that is thrown does not depend on their number. */
    private List<Entries> reduceAll(Tape[] tapes, int threads) throws Exception {
        Entries[] reduced = new Entries[tapes.length];
        Background.share(
                threads,
                tapes.length,
                (thread, number) -> reduced[number] = tapes[number].size() == 0
                        ? tapes[number].consume()
                        : reduce(tapes[number], depth == 0 ? environment.copy(thread) : copy));
        return List.of(reduced);
    }

    /** The results of one partition, in the order of their places. */
    Entries reduce(Tape partition, TransformInstance other) throws Exception {
        HashPass pass = deeper(other);
        pass.add(partition);
        if (!pass.hasSpilled()) {
            pass.finish();
            pass.release();
        }
        pass.countUnread();
        Entries reduced = pass.results(1);
        return pass.hasSpilled() ? onOneTape(reduced) : reduced;
    }

    /** So that the merge above holds one page for these, and not one for each of their sources. */
    final Entries onOneTape(Entries entries) {
        return new Tape(environment.spill).addAll(entries).seal().consume();
    }
}
