package dev.cannery.internal.value;

/**
 * A pattern that the build compiles into a table, so that a run need not even load the pattern's compiler. Its class has
 * a public constructor that takes the pattern's source and this table.
 */
public interface Precompiled {
    String table();
}
