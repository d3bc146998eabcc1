package dev.cannery.internal.operator;

/** Packed rows of one key and one input, in the form in which an engine delivers them to a {@link KeyedDriver}. */
public interface KeyedRows {
    /** The array that all the positions point into. The driver borrows it until it leaves the key. */
    byte[] bytes();

    int input();

    int keyFrom();

    int keyTo();

    int rowsFrom();

    int rowsTo();

    /** Where their <em>place</em> begins: bytes that sort as the rows came in the input. */
    int placeFrom();

    int placeTo();
}
