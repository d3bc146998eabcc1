package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;

/** Packed rows of one key and one input, in the form in which an engine delivers them to a {@link KeyedDriver}. */
public interface KeyedRows {
    /** The array that all the positions point into. It need hold only until the driver returns. */
    byte[] bytes();

    int input();

    int keyFrom();

    int keyTo();

    int rowsFrom();

    int rowsTo();

    /** Appends their <em>place</em>: bytes that sort as the rows came in the input. */
    void appendPlace(Buffer out);
}
