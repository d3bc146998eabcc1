package dev.cannery.codegen.internal.check.js.infer;

import dev.cannery.api.data.Kind;
import dev.cannery.internal.function.js.Originals;
import org.jspecify.annotations.Nullable;

/** An object or an array. What it holds changes along the script, and is kept in the {@link State}. */
final class AllocationSite {
    final boolean array;

    /** What it arrived as. The record's path is empty. */
    final @Nullable InputValue origin;

    /** Whether code that is not followed may hold it. */
    boolean escaped;

    /** The offset from which it may have keys that cannot be known, or -1. */
    int openAt = -1;

    AllocationSite(boolean array, @Nullable InputValue origin) {
        this.array = array;
        this.origin = origin;
    }

    /** Whether it stands for many objects, so that a write to one leaves the others as they were. */
    boolean isMany() {
        return origin != null && origin.path().contains(Originals.ANY);
    }

    boolean isMap() {
        return origin != null && origin.type().kind() == Kind.MAP;
    }
}
