package dev.cannery.internal.operator;

import dev.cannery.internal.store.spill.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the state of a stream's keys in the heap, and counts roughly how much memory that takes. */
final class HeapStorage implements KeyStorage {
    private static final int KEY_OVERHEAD = 160;
    private static final int ROW_OVERHEAD = 24;

    /** In the order of their first rows. */
    private final Map<ByteBuffer, KeyState> keys = new LinkedHashMap<>();

    private int lists;
    private KeyState current = new KeyState(0);
    private long growth;

    /** All that is known of one key. */
    static final class KeyState {
        /** By input, the entry of its first good row. */
        final Map<Integer, byte[]> firstRows = new HashMap<>(2);

        private final List<List<byte[]>> lists = new ArrayList<>(0);
        private byte @Nullable [] head;

        private KeyState(int lists) {
            for (int i = 0; i < lists; i++) {
                this.lists.add(new ArrayList<>());
            }
        }
    }

    Collection<KeyState> keys() {
        return keys.values();
    }

    /** How many more bytes it takes than at the last call. */
    long takeGrowth() {
        long taken = growth;
        growth = 0;
        return taken;
    }

    @Override
    public byte @Nullable [] select(byte[] bytes, int keyFrom, int keyTo) {
        KeyState state = keys.get(ByteBuffer.wrap(bytes, keyFrom, keyTo - keyFrom));
        if (state == null) {
            state = new KeyState(lists);
            keys.put(ByteBuffer.wrap(Arrays.copyOfRange(bytes, keyFrom, keyTo)), state);
            growth += KEY_OVERHEAD + keyTo - keyFrom;
        }
        current = state;
        return state.head;
    }

    /** Keeps a good row of the current key, if it is the first at its input. */
    void keepIfFirst(int input, Entry row) {
        if (!current.firstRows.containsKey(input)) {
            current.firstRows.put(input, row.toBytes());
            growth += KEY_OVERHEAD + row.length();
        }
    }

    @Override
    public void putHead(byte[] head) {
        growth += head.length - (current.head == null ? 0 : current.head.length);
        current.head = head;
    }

    @Override
    public PackedList list(int number) {
        lists++;
        return new PackedList() {
            @Override
            public void add(long index, byte[] row) {
                current.lists.get(number).add(row);
                growth += ROW_OVERHEAD + row.length;
            }

            @Override
            public byte[] get(long index) {
                return current.lists.get(number).get((int) index);
            }

            @Override
            public void clear(long size) {
                for (byte[] row : current.lists.get(number)) {
                    growth -= ROW_OVERHEAD + row.length;
                }
                current.lists.get(number).clear();
            }
        };
    }
}
