package dev.cannery.internal.operator;

import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.spill.Entry;
import dev.cannery.internal.spill.Tape;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Join} whose main input has changes or no end, and so must flow row by row. */
final class StreamJoin extends OneByOne {
    private final Site site;
    private final Tape others;
    private final KeyPacker otherKey;
    private @Nullable Probe probe;

    StreamJoin(Site site, Copy copy) {
        super(copy, false);
        this.site = site;
        this.others = new Tape(site.spill);
        this.otherKey = new KeyPacker(copy.input(Join.OTHER), site.key(Join.OTHER));
    }

    @Override
    public void row(Entry entry) {
        if (probe != null) {
            probe.join(entry);
            return;
        }
        copy.load(entry);
        if (!otherKey.hasNull()) {
            others.add(entry);
        }
    }

    @Override
    public void firstInputsEnded() throws Exception {
        HashIndex index = HashIndex.of(site, others.seal());
        if (index != null && ((Join) copy.transform()).isUnique()) {
            index.checkUnique(copy);
        }
        probe = new Probe(site, copy, index != null ? index : new SortedIndex(site, copy, others));
        others.clear();
    }
}
