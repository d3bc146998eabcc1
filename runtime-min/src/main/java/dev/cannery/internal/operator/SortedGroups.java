package dev.cannery.internal.operator;

import dev.cannery.internal.store.pack.KeyPacker;
import dev.cannery.internal.store.spill.Entries;
import dev.cannery.internal.store.spill.Entry;
import dev.cannery.internal.store.spill.Sorter;

/** Takes rows that are sorted by key through one copy of a keyed transform, and sorts the results back into input order. */
final class SortedGroups extends ResultPacker {
    private final KeyedDriver driver;
    private final Sorter results;

    SortedGroups(OperatorEnvironment environment, TransformInstance copy) {
        super(environment, copy);
        this.driver = new KeyedDriver(copy);
        this.results = new Sorter(environment.spill, 1, environment.context.threads(), false);
        copy.sendTo(this);
    }

    /** Takes all the rows, as {@link KeyedEntry#KeyedEntry(int)} describes them. */
    void accept(Entries rows, int rankBytes) throws Exception {
        KeyedEntry row = new KeyedEntry(rankBytes);
        for (Entry entry = rows.next(); entry != null; entry = rows.next()) {
            driver.accept(row.of(entry));
        }
        driver.leaveKey();
    }

    @Override
    long place() {
        ByteRange place = driver.place();
        return KeyPacker.word(place.array, place.from, place.to) + (driver.isEndingKey() ? AT_END : 0);
    }

    @Override
    void keep(Entry result) {
        results.add(result);
    }

    Entries results() {
        countUnread();
        return results.finish().sorted(0);
    }
}
