package dev.cannery.state.internal;

import dev.cannery.internal.graph.StateBackend;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/** Named values in the {@link StateFileStore}. */
final class StoredValues implements StateBackend.Values {
    private final MVMap<byte[], byte[]> map;

    StoredValues(MVMap<byte[], byte[]> map) {
        this.map = map;
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return map.get(key);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        map.put(key, value);
    }

    @Override
    public byte @Nullable [] remove(byte[] key) {
        return map.remove(key);
    }

    @Override
    public void forEach(StateBackend.Visitor visitor) {
        for (Cursor<byte[], byte[]> cursor = map.cursor(null); cursor.hasNext(); ) {
            visitor.visit(cursor.next(), cursor.getValue());
        }
    }
}
