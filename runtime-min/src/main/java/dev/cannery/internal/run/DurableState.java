package dev.cannery.internal.run;

import java.io.IOException;
import java.util.Map;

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
     * @return each source's position at the last commit
     * @throws dev.cannery.api.run.RunException if the state was written for other transforms
     */
    Map<String, String> load();

    /** Called before the sinks commit. */
    void prepare() throws IOException;

    /** Called after the sinks have committed. */
    void commit(Map<String, String> positions) throws IOException;

    @Override
    void close() throws IOException;
}
