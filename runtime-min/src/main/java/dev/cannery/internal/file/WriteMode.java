package dev.cannery.internal.file;

/** What becomes of the rows that a file already has. */
public enum WriteMode {
    REPLACE,
    APPEND
}
