package dev.cannery.ai.internal.dispatch;

import java.util.List;

/** Answers inputs. Many threads call it at once, and each waits for its own answers. */
public interface Model {
    /** All that an answer depends on besides its input. Kept answers are found by it, so it holds no credential. */
    String identity();

    /** How many calls of {@link #answer} may run at once. */
    int concurrency();

    /** The most inputs that one call takes. */
    default int batchSize() {
        return 1;
    }

    /**
     * One checked answer for each input, in order.
     *
     * @throws BadRowException if one of the inputs has none; any other exception stops the run
     */
    List<byte[]> answer(List<String> inputs) throws InterruptedException;

    /** Lets the requests that were sent finish, and sends no more. */
    default void stop() {}
}
