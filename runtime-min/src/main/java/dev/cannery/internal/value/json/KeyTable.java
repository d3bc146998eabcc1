package dev.cannery.internal.value.json;

import dev.cannery.internal.value.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys that have been met in one struct, as they were written. Each remembers which key followed it last time. */
final class KeyTable {
    private static final int MAX_REMEMBERED = 1 << 12;
    private static final int MAX_LENGTH = 256;

    /** Stands before an object's first key. It is found nowhere, since UTF-8 never holds its byte. */
    final Key start = new Key(new byte[] {(byte) 0xFF}, JsonLayout.UNDECLARED);

    private final JsonLayout layout;
    private @Nullable Key[] table = new Key[16];
    private int size;

    KeyTable(JsonLayout layout) {
        this.layout = layout;
    }

    /** The key that a valid string spells, quotes included; or null if that is not text. */
    @Nullable
    Key find(byte[] bytes, int from, int to) {
        int slot = slot(bytes, from, to);
        Key known = table[slot];
        return known != null ? known : learn(bytes, from, to, slot);
    }

    private int slot(byte[] bytes, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 31 + bytes[i];
        }
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(table.length - 1);
        Key key = table[slot];
        while (key != null && !Arrays.equals(key.text, 0, key.length - 1, bytes, from, to)) {
            slot = (slot + 1) & (table.length - 1);
            key = table[slot];
        }
        return slot;
    }

    private @Nullable Key learn(byte[] bytes, int from, int to, int slot) {
        String name = JsonStrings.decode(bytes, from + 1, to - 1);
        if (name == null) {
            return null;
        }
        byte[] text = Arrays.copyOfRange(bytes, from, to + 1);
        text[to - from] = ':';
        Key key = new Key(text, layout.find(name));
        if (key.field == JsonLayout.UNDECLARED) {
            layout.noteUndeclared(name);
        }
        key.next = start;
        if (size < MAX_REMEMBERED && text.length <= MAX_LENGTH) {
            key.remembered = true;
            table[slot] = key;
            if (++size * 2 > table.length) {
                grow();
            }
        }
        return key;
    }

    private void grow() {
        @Nullable Key[] old = table;
        table = new Key[old.length * 4];
        for (Key key : old) {
            if (key != null) {
                table[slot(key.text, 0, key.length - 1)] = key;
            }
        }
    }

    /** A key with its quotes and its colon, ready to be compared a word at a time. */
    static final class Key {
        final int field;
        final int length;
        Key next = this;
        boolean remembered;

        private final byte[] text;
        private final long head;
        private final long headMask;
        private final long tail;

        private Key(byte[] text, int field) {
            this.text = text;
            this.field = field;
            length = text.length;
            head = Words.at(Arrays.copyOf(text, Long.BYTES), 0);
            headMask = length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * length)) - 1;
            tail = length > Long.BYTES ? Words.at(text, length - Long.BYTES) : 0;
        }

        /** Whether this key stands here. */
        boolean isAt(byte[] bytes, int at, int end) {
            if (end - at < length || bytes.length - at < Long.BYTES || (Words.at(bytes, at) & headMask) != head) {
                return false;
            }
            return length <= Long.BYTES
                    || (Words.at(bytes, at + length - Long.BYTES) == tail
                            && (length <= 2 * Long.BYTES || Arrays.equals(text, 0, length, bytes, at, at + length)));
        }
    }
}
