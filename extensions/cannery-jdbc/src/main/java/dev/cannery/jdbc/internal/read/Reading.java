package dev.cannery.jdbc.internal.read;

import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Setting;
import java.util.Optional;

/**
 * What the build settled about one table of a source.
 *
 * @param from the table's name in the database, or the query
 * @param fetched the columns as the build found them in the database, unless the pipeline declared them
 */
public record Reading(Table table, Setting from, boolean isQuery, Optional<Schema> fetched) {}
