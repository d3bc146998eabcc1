package dev.cannery.internal.file;

import dev.cannery.internal.value.Words;

/** Checks that bytes are well-formed UTF-8: no overlong form, no surrogate, nothing beyond U+10FFFF. */
public final class Utf8 {
    /** The three bytes of a byte order mark, the first of them lowest. */
    private static final long MARK = 0xBFBBEF;

    private Utf8() {}

    /** The index after the byte order mark at {@code from}, or that index if there is none. The array is padded. */
    public static int afterMark(byte[] bytes, int from, int to) {
        return (Words.at(bytes, from) & 0xFFFFFF) == MARK && to - from >= 3 ? from + 3 : from;
    }

    /** The index of the first byte that begins no character, or -1. The array is padded as a chunk's is. */
    public static int firstFault(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            at = skipAscii(bytes, at, to);
            while (at < to && bytes[at] < 0) {
                int length = characterLength(bytes, at);
                if (length == 0 || at + length > to) {
                    return at;
                }
                at += length;
            }
        }
        return -1;
    }

    /** The index of the first byte that is not ASCII, or any index from {@code to} on. */
    private static int skipAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long high = Words.at(bytes, at) & Words.HIGH_BITS;
            if (high != 0) {
                return at + (Long.numberOfTrailingZeros(high) >>> 3);
            }
        }
        return to;
    }

    private static int characterLength(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        int next = bytes[at + 1] & 0xFF;
        if (lead < 0xC2 || !continues(next)) {
            return 0;
        } else if (lead < 0xE0) {
            return 2;
        } else if (!continues(bytes[at + 2])) {
            return 0;
        } else if (lead < 0xF0) {
            return (lead == 0xE0 && next < 0xA0) || (lead == 0xED && next >= 0xA0) ? 0 : 3;
        }
        boolean inRange = lead <= 0xF4 && (lead != 0xF0 || next >= 0x90) && (lead != 0xF4 || next < 0x90);
        return inRange && continues(bytes[at + 3]) ? 4 : 0;
    }

    private static boolean continues(int octet) {
        return (octet & 0xC0) == 0x80;
    }
}
