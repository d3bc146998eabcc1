package dev.cannery.cdc.internal.mysql;

import java.nio.ByteBuffer;
import java.util.BitSet;

/** The numbers and byte strings of the binary log. */
final class Wire {
    private Wire() {}

    /** An unsigned number, least significant byte first. */
    static long little(ByteBuffer in, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value |= Byte.toUnsignedLong(in.get()) << (Byte.SIZE * i);
        }
        return value;
    }

    /** An unsigned number, most significant byte first. */
    static long big(ByteBuffer in, int length) {
        long value = 0;
        for (int i = 0; i < length; i++) {
            value = (value << Byte.SIZE) | Byte.toUnsignedLong(in.get());
        }
        return value;
    }

    /** A count whose first byte is itself, or says how long it is. */
    static int count(ByteBuffer in) {
        int first = Byte.toUnsignedInt(in.get());
        return first < 251 ? first : (int) little(in, first == 252 ? 2 : first == 253 ? 3 : 8);
    }

    static byte[] bytes(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    static BitSet bits(ByteBuffer in, int count) {
        return BitSet.valueOf(bytes(in, (count + 7) / Byte.SIZE));
    }
}
