package dev.cannery.internal.store.spill;

import org.jspecify.annotations.Nullable;

/** One pass over some entries. */
public interface Entries {
    /** The next entry, or null after the last. The view moves on at the next call, but the bytes under it stay. */
    @Nullable
    Entry next();
}
