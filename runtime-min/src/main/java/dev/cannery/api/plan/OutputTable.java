package dev.cannery.api.plan;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Table;
import dev.cannery.api.data.Type;
import java.util.List;

/**
 * An output of a transform, described as edits to one of its inputs. A column that is not {@linkplain #set set} is
 * carried over at no cost, and the runtime need not touch it. The primary key follows its columns.
 */
public interface OutputTable {
    /** The table as edited so far. */
    Table table();

    /**
     * Adds a column that the runtime fills, or replaces the one of this name in its place.
     *
     * @param from the input columns that its value is made from; if none are given, its lineage is unknown
     * @return the handle to give to the runtime
     */
    Column set(String name, Type type, Column... from);

    /** Carries an input column over under this name, appended or in the place of the column that has the name. */
    void carry(String name, Column column);

    /** Moves a column of the output to a position. */
    void move(String name, int index);

    void drop(String name);

    /** Drops every column. */
    void clear();

    /** Declares the primary key. An empty list clears it, as a transform that may repeat a key must. */
    void key(List<String> columns);

    /** Renames the table. To rename a column, {@link #carry} it and drop the old name. */
    void rename(String tableName);
}
