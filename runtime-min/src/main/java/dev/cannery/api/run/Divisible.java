package dev.cannery.api.run;

import java.util.List;

/**
 * A bounded {@link Source} that several processes can read at once, each with an instance of its own. An engine asks one
 * instance to divide the input, and opens another for each share. The plain jar calls {@link Source#open()} alone.
 *
 * <pre>{@code
 * public List<byte[]> divide(int workers) { return regions().stream().map(name -> name.getBytes(UTF_8)).toList(); }
 * public void open(byte[] share) { wanted = List.of(new String(share, UTF_8)); }
 * }</pre>
 */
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
