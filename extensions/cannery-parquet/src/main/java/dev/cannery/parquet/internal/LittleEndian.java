package dev.cannery.parquet.internal;

import dev.cannery.api.data.Buffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Numbers as Parquet's plain encoding has them. */
public final class LittleEndian {
    /** How many bytes a buffer of values has past its end, so that they can be read by words. */
    public static final int PADDING = 64;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int intAt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static long longAt(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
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
