package dev.cannery.api.plan;

/** What a transform needs of its rows, which is all that an engine must know to run it. */
public enum Shape {
    /** Its output depends on no earlier row. It is fused with its neighbours, and runs in many copies. */
    PER_ROW,
    /** All rows of a key reach one copy, in order, and it keeps state only in the store that it is handed. */
    KEYED,
    /** One copy gets every row, in input order. */
    SINGLE,
    /** Many rows are in flight at once, and their results leave in order. */
    ASYNC
}
