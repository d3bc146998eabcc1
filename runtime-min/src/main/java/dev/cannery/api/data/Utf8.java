package dev.cannery.api.data;

/** Checks that bytes are well-formed UTF-8: no overlong form, no surrogate, nothing beyond U+10FFFF. */
final class Utf8 {
    private Utf8() {}

    /** The index of the first byte that begins no character, or -1. */
    static int firstFault(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            if (at <= to - 4 * Long.BYTES && areAscii(bytes, at)) {
                at += 4 * Long.BYTES;
                continue;
            }
            at = skipAscii(bytes, at, to);
            while (at < to && bytes[at] < 0) {
                int length = characterLength(bytes, at, to);
                if (length == 0) {
                    return at;
                }
                at += length;
            }
        }
        return -1;
    }

    /** The index of the first byte that is not ASCII, or any index from {@code to} on. */
    private static int skipAscii(byte[] bytes, int from, int to) {
        int at = from;
        for (int end = Math.min(to, bytes.length - Long.BYTES + 1); at < end; at += Long.BYTES) {
            long high = Buffer.word(bytes, at) & Buffer.HIGH_BITS;
            if (high != 0) {
                return at + (Long.numberOfTrailingZeros(high) >>> 3);
            }
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    private static boolean areAscii(byte[] bytes, int at) {
        long first = Buffer.word(bytes, at) | Buffer.word(bytes, at + Long.BYTES);
        long second = Buffer.word(bytes, at + 2 * Long.BYTES) | Buffer.word(bytes, at + 3 * Long.BYTES);
        return ((first | second) & Buffer.HIGH_BITS) == 0;
    }

    private static int characterLength(byte[] bytes, int at, int to) {
        int lead = bytes[at] & 0xFF;
        int next = at + 1 < to ? bytes[at + 1] & 0xFF : 0;
        if (lead < 0xC2 || !continues(next)) {
            return 0;
        } else if (lead < 0xE0) {
            return 2;
        } else if (at + 2 >= to || !continues(bytes[at + 2])) {
            return 0;
        } else if (lead < 0xF0) {
            return (lead == 0xE0 && next < 0xA0) || (lead == 0xED && next >= 0xA0) ? 0 : 3;
        }
        boolean inRange = lead <= 0xF4 && (lead != 0xF0 || next >= 0x90) && (lead != 0xF4 || next < 0x90);
        return inRange && at + 3 < to && continues(bytes[at + 3]) ? 4 : 0;
    }

    private static boolean continues(int octet) {
        return (octet & 0xC0) == 0x80;
    }
}
