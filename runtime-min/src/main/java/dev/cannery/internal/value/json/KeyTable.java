package dev.cannery.internal.value.json;

import dev.cannery.internal.value.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The keys that have been met in one struct, each with all that stood between the last value and its own, such as
 * {@code , "name": }. A key remembers which one usually follows it, so that one comparison passes over all of that text.
 */
final class KeyTable {
    private static final int MAX_REMEMBERED = 1 << 12;
    private static final int MAX_LENGTH = 256;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** UTF-8 never holds this byte, so a key that has it is found nowhere. */
    private static final byte[] NOWHERE = {(byte) 0xFF};

    /** Stands before an object's first key. */
    final Key start = new Key(NOWHERE, JsonLayout.UNDECLARED, 0);

    /** Stands for any undeclared key that is not remembered. */
    private final Key other = new Key(NOWHERE, JsonLayout.UNDECLARED, 0);

    private final JsonLayout layout;
    private @Nullable Key[] table = new Key[64];
    private int size;

    KeyTable(JsonLayout layout) {
        this.layout = layout;
    }

    /**
     * The key whose valid text lies in a range, or null if its name is not Unicode.
     *
     * @param open the place of its name's opening quote
     * @param close that of the closing one
     */
    @Nullable
    Key find(byte[] bytes, int from, int to, int open, int close) {
        int hash = hash(bytes, from, to);
        int slot = hash & (table.length - 1);
        for (Key key = table[slot]; key != null; key = table[slot]) {
            if (key.hash == hash && key.length == to - from && key.isAt(bytes, from, to)) {
                return key;
            }
            slot = (slot + 1) & (table.length - 1);
        }
        boolean kept = size < MAX_REMEMBERED && to - from <= MAX_LENGTH;
        if (!kept && layout.isIgnorable(bytes, open + 1, close)) {
            return other;
        }
        Key key = learn(JsonStrings.decode(bytes, open + 1, close), Arrays.copyOfRange(bytes, from, to), hash);
        if (key != null && kept) {
            remember(key);
        }
        return key;
    }

    private static int hash(byte[] bytes, int from, int to) {
        long hash = 0;
        int at = from;
        for (; to - at >= Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ Words.at(bytes, at)) * GOLDEN_RATIO, Integer.SIZE);
        }
        if (at > from) {
            hash ^= Words.at(bytes, to - Long.BYTES);
        } else {
            hash = (bytes[from + 2] << 16) + (bytes[from + 3] << 8) + bytes[to - 3] + ((long) bytes[to - 4] << 24);
        }
        return (int) ((hash * GOLDEN_RATIO) >>> 40);
    }

    private @Nullable Key learn(@Nullable String name, byte[] text, int hash) {
        if (name == null) {
            return null;
        }
        Key key = new Key(text, layout.find(name), hash);
        if (key.field == JsonLayout.UNDECLARED) {
            layout.noteUndeclared(name);
        }
        key.next = start;
        return key;
    }

    private void remember(Key key) {
        key.remembered = true;
        if (++size * 4 > table.length) {
            @Nullable Key[] old = table;
            table = new Key[old.length * 4];
            for (Key each : old) {
                if (each != null) {
                    place(each);
                }
            }
        }
        place(key);
    }

    private void place(Key key) {
        int slot = key.hash & (table.length - 1);
        while (table[slot] != null) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = key;
    }

    /** A key's text, ready to be compared a word at a time. */
    static final class Key {
        private static final int SHORT = 3 * Long.BYTES;

        final int field;
        final int length;
        Key next = this;

        /** The key that last followed in place of {@link #next}. */
        private @Nullable Key surprise;

        private boolean remembered;
        private final int hash;
        private final byte[] text;

        /** Three words that cover a short text, overlapping if need be, and where the later two start. */
        private final long head;

        private final long middle;
        private final long tail;
        private final int middleAt;
        private final int tailAt;

        /** The bytes of those words that count: all, unless the text is shorter than a word. */
        private final long mask;

        private Key(byte[] text, int field, int hash) {
            this.text = text;
            this.field = field;
            this.hash = hash;
            length = text.length;
            byte[] padded = Arrays.copyOf(text, length + Long.BYTES);
            tailAt = Math.max(0, length - Long.BYTES);
            middleAt = Math.min(Long.BYTES, tailAt);
            head = Words.at(padded, 0);
            middle = Words.at(padded, middleAt);
            tail = Words.at(padded, tailAt);
            mask = length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
        }

        /** Whether this key stands here. */
        boolean isAt(byte[] bytes, int at, int end) {
            if (length > SHORT || bytes.length - at < SHORT) {
                return end - at >= length && Arrays.equals(text, 0, length, bytes, at, at + length);
            }
            long differences = (Words.at(bytes, at) ^ head)
                    | (Words.at(bytes, at + middleAt) ^ middle)
                    | (Words.at(bytes, at + tailAt) ^ tail);
            return ((differences & mask) | ((end - at - length) >> 31)) == 0;
        }

        /** One odd record does not change what is expected; the same surprise twice does. */
        @SuppressWarnings("ReferenceEquality")
        void wasFollowedBy(Key key) {
            if (key.remembered && (key == surprise || !next.remembered)) {
                next = key;
            }
            surprise = key;
        }
    }
}
