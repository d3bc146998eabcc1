package dev.cannery.internal.operator;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.AsyncTransform;
import dev.cannery.internal.store.spill.Entry;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs the asynchronous shape: it keeps the rows that are in flight, and finishes them in order. */
final class AsyncWindow<R> extends OneByOne {
    private final AsyncTransform<R> transform;
    private final int capacity;
    private final Deque<Flight<R>> flights = new ArrayDeque<>();
    private final Entry entry = new Entry();
    /** How many of the newest rows the runtime may still be holding back for a batch. */
    private int unflushed;

    AsyncWindow(TransformInstance copy, AsyncTransform<R> transform) {
        super(copy);
        this.transform = transform;
        this.capacity = Math.max(1, transform.maxInFlight());
    }

    @Override
    void row(Entry next) throws Exception {
        while (flights.size() >= capacity
                || (!flights.isEmpty() && flights.element().result.isDone())) {
            finishOldest();
        }
        byte[] row = next.toBytes();
        flights.add(new Flight<>(row, start(copy.input(load(row)))));
        unflushed = Math.min(unflushed + 1, flights.size());
    }

    private int load(byte[] row) {
        entry.moveTo(row, 0);
        return copy.load(entry);
    }

    private CompletableFuture<R> start(Row input) throws Exception {
        try {
            return transform.start(input).toCompletableFuture();
        } catch (BadRowException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void finishOldest() throws Exception {
        if (unflushed >= flights.size() && !flights.element().result.isDone()) {
            unflushed = 0;
            transform.flush();
        }
        Flight<R> flight = flights.remove();
        int input = load(flight.row);
        try {
            transform.finish(copy.input(input), await(flight.result));
            copy.accept(input);
        } catch (BadRowException e) {
            copy.reject(input, e);
        }
        copy.checkCount();
        if (flight.endOfChange != null) {
            super.endOfChange(flight.endOfChange);
        }
    }

    private R await(CompletableFuture<R> result) throws Exception {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    @Override
    void endOfChange(Runnable passOn) throws Exception {
        if (flights.isEmpty()) {
            super.endOfChange(passOn);
        } else {
            flights.getLast().endOfChange = passOn;
        }
    }

    @Override
    void firstInputsEnded() throws Exception {
        flush();
    }

    @Override
    void flush() throws Exception {
        while (!flights.isEmpty()) {
            if (unflushed > 0) {
                unflushed = 0;
                transform.flush();
            }
            finishOldest();
        }
    }

    @Override
    void end() throws Exception {
        flush();
        super.end();
    }

    private static final class Flight<R> {
        final byte[] row;
        final CompletableFuture<R> result;

        /** Set if a source change ends after this row. */
        @Nullable
        Runnable endOfChange;

        Flight(byte[] row, CompletableFuture<R> result) {
            this.row = row;
            this.result = result;
        }
    }
}
