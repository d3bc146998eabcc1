package dev.cannery.internal.run.state;

import dev.cannery.api.run.Sink;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The state that a run's transforms keep under {@code --state}. It holds the sources' positions too, so that both
 * advance in one step. A runtime gives it to the run as the shared object of this class and the key {@link #FILE}.
 */
public interface DurableState extends AutoCloseable {
    /** Its name in the state folder. */
    String FILE = "state.mv";

    /**
     * Called once every transform is open.
     *
     * @param rebuilds whether a node's state may be dropped where it does not fit, since its rows will come again
     * @return each source's position at the last commit
     * @throws dev.cannery.api.run.RunException if the state was written for other transforms
     */
    Map<String, String> load(Predicate<String> rebuilds);

    /** The nodes that keep rows here. */
    Set<String> nodes();

    /** The rows that a node keeps of one of its inputs. */
    Sink.Contents contents(String node, int input);

    /** Called before the sinks commit. */
    void prepare() throws IOException;

    /** Called after the sinks have committed. */
    void commit(Map<String, String> positions) throws IOException;

    @Override
    void close() throws IOException;
}
