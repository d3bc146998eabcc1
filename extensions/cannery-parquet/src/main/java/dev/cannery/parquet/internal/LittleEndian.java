package dev.cannery.parquet.internal;

import dev.cannery.api.data.Buffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers as Parquet's plain encoding has them. */
public final class LittleEndian {
    /** How many bytes a buffer of values has past its end, so that they can be read by words. */
    public static final int PADDING = 64;

    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static char charAt(byte[] bytes, int at) {
        return (char) CHARS.get(bytes, at);
    }

    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void setChar(byte[] bytes, int at, int value) {
        CHARS.set(bytes, at, (char) value);
    }

    public static void setInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    public static void setLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    /** Seven bits to a byte, the lowest first, with the high bit set in each byte but the last. */
    public static void addVarint(long value, Buffer out) {
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            out.append((int) rest | 0x80);
        }
        out.append((int) rest);
    }

    public static void addInt(int value, Buffer out) {
        INTS.set(out.reserve(Integer.BYTES), out.length(), value);
        out.setLength(out.length() + Integer.BYTES);
    }

    public static void addLong(long value, Buffer out) {
        LONGS.set(out.reserve(Long.BYTES), out.length(), value);
        out.setLength(out.length() + Long.BYTES);
    }
}
