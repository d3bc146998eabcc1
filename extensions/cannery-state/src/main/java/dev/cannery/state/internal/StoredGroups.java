package dev.cannery.state.internal;

import dev.cannery.internal.graph.StateBackend;
import java.util.Arrays;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.jspecify.annotations.Nullable;

/** Named groups in the {@link StateFileStore}. Entries are filed under group and key, so that a group's lie together. */
final class StoredGroups implements StateBackend.Groups {
    private final MVMap<byte[], byte[]> map;

    StoredGroups(MVMap<byte[], byte[]> map) {
        this.map = map;
    }

    @Override
    public byte @Nullable [] get(byte[] group, byte[] key) {
        return map.get(join(group, key));
    }

    @Override
    public void put(byte[] group, byte[] key, byte[] value) {
        map.put(join(group, key), value);
    }

    @Override
    public void remove(byte[] group, byte[] key) {
        map.remove(join(group, key));
    }

    @Override
    public boolean isEmpty(byte[] group) {
        byte[] nearest = map.ceilingKey(group);
        return nearest == null || !isIn(nearest, group);
    }

    @Override
    public void forEach(byte[] group, StateBackend.Visitor visitor) {
        for (Cursor<byte[], byte[]> cursor = map.cursor(group); cursor.hasNext() && isIn(cursor.next(), group); ) {
            byte[] filed = cursor.getKey();
            visitor.visit(Arrays.copyOfRange(filed, group.length, filed.length), cursor.getValue());
        }
    }

    private static boolean isIn(byte[] filed, byte[] group) {
        return filed.length > group.length && Arrays.equals(filed, 0, group.length, group, 0, group.length);
    }

    private static byte[] join(byte[] group, byte[] key) {
        byte[] joined = Arrays.copyOf(group, group.length + key.length);
        System.arraycopy(key, 0, joined, group.length, key.length);
        return joined;
    }
}
