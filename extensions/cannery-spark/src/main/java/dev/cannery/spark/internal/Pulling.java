package dev.cannery.spark.internal;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that is written as one method. */
abstract class Pulling<T> implements Iterator<T> {
    private @Nullable T next;
    private boolean ended;

    /** The next element, or null at the end, after which it is not called again. */
    abstract @Nullable T pull();

    @Override
    public final boolean hasNext() {
        if (next == null && !ended) {
            next = pull();
            ended = next == null;
        }
        return !ended;
    }

    @Override
    public final T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        T taken = requireNonNull(next);
        next = null;
        return taken;
    }
}
