package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;
import dev.cannery.internal.store.spill.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index that need not fit in memory: entries in key order on a tape, and the first key of each page. */
final class SortedIndex implements Index {
    private final Tape tape;
    private final List<byte[]> firstKeys = new ArrayList<>();

    /** Consumes a tape's entries, and stops the run if the copy's join is unique and two of them have one key. */
    SortedIndex(OperatorEnvironment environment, TransformInstance copy, Tape rows) {
        Sorter sorter = new Sorter(environment.spill, 1, environment.context.threads(), true).addAll(rows.consume());
        tape = new Tape(environment.spill);
        boolean unique = ((Join) copy.transform()).isUnique();
        Entry previous = new Entry();
        Entries sorted = sorter.finish().sorted(0);
        for (Entry entry = sorted.next(); entry != null; entry = sorted.next()) {
            if (unique && previous.hasKeyOf(entry)) {
                throw Join.repeated(copy, previous, entry);
            }
            previous.moveTo(entry);
            tape.add(entry);
            if (tape.pages() == firstKeys.size()) {
                firstKeys.add(key(entry));
            }
        }
        tape.seal();
    }

    private static byte[] key(Entry entry) {
        return Arrays.copyOfRange(entry.array(), entry.keyFrom(), entry.keyTo());
    }

    /** The last page that starts before this key. */
    private int page(Entry key) {
        int found = Collections.binarySearch(
                firstKeys, key(key), (first, sought) -> Arrays.compareUnsigned(first, sought) < 0 ? -1 : 1);
        return Math.max(0, -found - 2);
    }

    @Override
    public Finder finder() {
        return new Finder() {
            private Entry key = new Entry();
            private Entries candidates = () -> null;

            @Override
            public void find(Entry newKey, int hash) {
                key = newKey;
                candidates = tape.read(page(key), tape.pages());
            }

            @Override
            public @Nullable Entry next() {
                Entry entry = candidates.next();
                while (entry != null && entry.compareKey(key) < 0) {
                    entry = candidates.next();
                }
                return entry != null && entry.hasKeyOf(key) ? entry : null;
            }
        };
    }
}
