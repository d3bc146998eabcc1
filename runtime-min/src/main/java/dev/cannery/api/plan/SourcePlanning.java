package dev.cannery.api.plan;

import dev.cannery.api.data.Table;
import dev.cannery.api.run.Source;
import java.util.Optional;

/** What a {@link SourceFactory} may do. */
public interface SourcePlanning extends Planning {
    /** The name under the node's {@code table} key, else the node's own. */
    String tableName();

    /** The table that the node's {@code schema} describes, if it has one. */
    Optional<Table> declared();

    /** Adds a table to the source's output. */
    void table(Table table);

    /**
     * Names the runtime. Its constructor takes a {@link dev.cannery.api.run.RunContext} and then these arguments, which
     * may be anything that an options record may hold, and tables and schemas.
     */
    void runs(Class<? extends Source<?>> runtime, Object... arguments);
}
