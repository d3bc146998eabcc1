package dev.cannery.jdbc.internal.database;

/** What a connection is for. */
public enum Purpose {
    READ,
    WRITE
}
