package dev.cannery.internal.graph;

import java.util.List;

/** A bounded {@link Source} that several processes can read at once, each with an instance of its own. */
public interface Divisible {
    /**
     * Called in place of {@link Source#open()}, on an instance that reads nothing and stays open until the others are done.
     *
     * @return the shares, whose rows in this order are the source's; they hold no secret
     */
    List<byte[]> divide(int workers) throws Exception;

    /** As {@link #divide}, on an instance that may be closed before the shares are read. */
    default List<byte[]> divideAndLeave(int workers) throws Exception {
        return divide(workers);
    }

    /** Called in place of {@link Source#open()}, to read one share. What it counts for the summary is dropped. */
    void open(byte[] share) throws Exception;
}
