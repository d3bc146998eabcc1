package dev.cannery.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What the jar's command line can say, for {@link Pipeline#run}. */
public final class RunOptions {
    private final Map<String, String> params = new LinkedHashMap<>();
    private int threads = Runtime.getRuntime().availableProcessors();
    private @Nullable Path state;
    private long limit;

    /** Gives a param its value, as text in the form that a file would have. */
    public RunOptions param(String name, String value) {
        params.put(name, value);
        return this;
    }

    /** How many threads to keep busy; by default one for each core. */
    public RunOptions threads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("a run needs at least one thread");
        }
        threads = count;
        return this;
    }

    /** The folder that keeps positions and state from one run to the next. */
    public RunOptions state(Path folder) {
        state = folder;
        return this;
    }

    /** Makes the run a trial on each source's first rows. */
    public RunOptions limit(long rows) {
        if (rows < 1) {
            throw new IllegalArgumentException("a trial needs at least one row");
        }
        limit = rows;
        return this;
    }

    public Map<String, String> params() {
        return Collections.unmodifiableMap(params);
    }

    public int threads() {
        return threads;
    }

    public Optional<Path> state() {
        return Optional.ofNullable(state);
    }

    public OptionalLong limit() {
        return limit == 0 ? OptionalLong.empty() : OptionalLong.of(limit);
    }
}
