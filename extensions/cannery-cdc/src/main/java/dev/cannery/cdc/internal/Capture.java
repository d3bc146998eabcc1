package dev.cannery.cdc.internal;

import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import java.util.Optional;

/**
 * A table to capture, under the name by which the database knows it.
 *
 * @param fetched its columns as the build found them, unless the pipeline declares them
 * @param keyIsFetched whether its key is the primary key that the build found
 */
public record Capture(Table table, Optional<Schema> fetched, boolean keyIsFetched) {}
