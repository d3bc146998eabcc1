package dev.cannery.internal.operator;

import org.jspecify.annotations.Nullable;

/**
 * Where a {@link KeyedStore} keeps the state of all the keys of a stream. A key has one small <em>head</em>, which is read
 * and written whole, and lists of packed rows, which are not.
 */
public interface KeyStorage {
    /** Makes a key the current one, and gives its head if it has one. */
    byte @Nullable [] select(byte[] bytes, int keyFrom, int keyTo);

    void putHead(byte[] head);

    /** One of the lists that every key has. They are numbered from 0, and asked for once each. */
    PackedList list(int number);

    /** The current key's rows in one list. Their number is in the head, so a storage need not know it. */
    interface PackedList {
        void add(long index, byte[] row);

        byte[] get(long index);

        void clear(long size);
    }
}
