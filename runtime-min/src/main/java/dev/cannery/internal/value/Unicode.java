package dev.cannery.internal.value;

/** Code points in well-formed UTF-8. */
public final class Unicode {
    /** The most bytes that a code point takes. */
    public static final int MAX_WIDTH = 4;

    private Unicode() {}

    /** Whether a byte is any but the first of its code point. */
    public static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    /** The number of bytes of the code point that starts with this one. */
    public static int width(byte lead) {
        return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead & 0xFF) - (Integer.SIZE - Byte.SIZE);
    }

    public static int codePointAt(byte[] bytes, int at) {
        int width = width(bytes[at]);
        int point = width == 1 ? bytes[at] : bytes[at] & (0x7F >> width);
        for (int i = 1; i < width; i++) {
            point = (point << 6) | (bytes[at + i] & 0x3F);
        }
        return point;
    }

    /** Writes a code point, and gives the place after it. */
    public static int encode(int point, byte[] into, int at) {
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        into[at] = (byte) (following == 0 ? point : (0xFF80 >> following) | (point >> (6 * following)));
        for (int i = 1; i <= following; i++) {
            into[at + i] = (byte) (0x80 | ((point >> (6 * (following - i))) & 0x3F));
        }
        return at + following + 1;
    }

    /** The number of code points between two places. */
    public static int count(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += continues(bytes[at]) ? 0 : 1;
        }
        return count;
    }
}
