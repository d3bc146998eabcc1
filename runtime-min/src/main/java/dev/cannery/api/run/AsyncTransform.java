package dev.cannery.api.run;

import dev.cannery.api.data.Row;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;

/**
 * The runtime of the asynchronous shape. The run keeps each row while its work is in flight, and finishes rows in
 * input order. One thread at a time calls these methods; the futures may complete on any.
 *
 * <p>A runtime that gathers rows into batches sends its incomplete batch in {@link #flush()}, which is called before
 * the run waits for a row that was started since the last flush.
 *
 * @param <R> the result of one row's work
 */
public interface AsyncTransform<R> extends Transform {
    /** How many rows may be started and not yet finished. Asked once, after {@link #open()}. */
    int maxInFlight();

    /**
     * Starts the work for the row now in the cells of {@code input}. The cells hold only during this call, so take what
     * the work needs from them here.
     *
     * @return a future that fails with a {@link dev.cannery.api.data.BadRowException} if the row is bad; any other
     *     failure stops the run
     */
    CompletionStage<R> start(Row input) throws Exception;

    /** Fills the added cells and emits. The row is back in the cells of {@code input}. */
    void finish(Row input, R result) throws Exception;

    /** Does one row's work from start to finish, for a caller that wants nothing in flight. */
    @Override
    default void process(Row input) throws Exception {
        CompletableFuture<R> result = start(input).toCompletableFuture();
        flush();
        try {
            finish(input, result.get());
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
