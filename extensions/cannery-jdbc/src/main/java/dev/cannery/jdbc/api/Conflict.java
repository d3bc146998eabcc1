package dev.cannery.jdbc.api;

/** The kind of constraint by which other rows made the database refuse one. It may take the row once those change. */
public enum Conflict {
    /** The row was refused for its own values. */
    NONE,
    FOREIGN_KEY,
    UNIQUE
}
