package dev.cannery.jdbc.api;

/** What a connection is for. */
public enum Purpose {
    READ,
    WRITE
}
