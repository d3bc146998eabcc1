package dev.cannery.parquet.internal.read;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A struct in Thrift's compact protocol, in which Parquet has its footer and its pages' headers: fields by their numbers.
 * Thrift's own reader and the 140 classes that it needs take as long to load as a hundred thousand rows take to read.
 */
final class ThriftStruct {
    private static final int STOP = 0;
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int SHORT = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;

    private static final int DEEPEST = 32;

    /** No field that is read has a higher number. */
    private static final int LAST_FIELD = 15;

    private final @Nullable Object[] fields = new Object[LAST_FIELD + 1];

    private ThriftStruct() {}

    static ThriftStruct read(ByteWindow in) throws IOException {
        return struct(in, 0);
    }

    /** A field starts with its type in four bits, and above them how much its number exceeds the last one's, if little. */
    private static ThriftStruct struct(ByteWindow in, int depth) throws IOException {
        ThriftStruct struct = new ThriftStruct();
        long field = 0;
        for (int head = next(in); head != STOP; head = next(in)) {
            field = head >>> 4 == 0 ? zigzag(varint(in)) : field + (head >>> 4);
            int type = head & 0xF;
            Object value = type == TRUE || type == FALSE ? (Object) (type == TRUE) : value(in, type, depth + 1);
            if (field >= 0 && field <= LAST_FIELD) {
                struct.fields[(int) field] = value;
            }
        }
        return struct;
    }

    private static Object value(ByteWindow in, int type, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw malformed();
        }
        return switch (type) {
            case TRUE, FALSE, BYTE -> Long.valueOf(next(in));
            case SHORT, INT, LONG -> Long.valueOf(zigzag(varint(in)));
            case DOUBLE, BINARY -> bytes(in, type == DOUBLE ? Double.BYTES : varint(in));
            case LIST, SET -> {
                int head = next(in);
                yield elements(in, head >>> 4 == 0xF ? varint(in) : head >>> 4, head & 0xF, head & 0xF, depth);
            }
            case MAP -> {
                long count = varint(in);
                int types = count == 0 ? 0 : next(in);
                yield elements(in, 2 * count, types >>> 4, types & 0xF, depth);
            }
            case STRUCT -> struct(in, depth);
            default -> throw malformed();
        };
    }

    private static List<Object> elements(ByteWindow in, long count, int evenType, int oddType, int depth)
            throws IOException {
        List<Object> elements = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            elements.add(value(in, i % 2 == 0 ? evenType : oddType, depth + 1));
        }
        return elements;
    }

    private static byte[] bytes(ByteWindow in, long count) throws IOException {
        if (count < 0 || count > in.remaining()) {
            throw malformed();
        }
        in.require(count);
        in.at += (int) count;
        return Arrays.copyOfRange(in.bytes, in.at - (int) count, in.at);
    }

    private static long varint(ByteWindow in) throws IOException {
        long value = 0;
        int octet = 0x80;
        for (int shift = 0; octet >= 0x80; shift += 7) {
            octet = next(in);
            value |= (octet & 0x7FL) << shift;
        }
        return value;
    }

    private static long zigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    private static int next(ByteWindow in) throws IOException {
        int octet = in.read();
        if (octet < 0) {
            throw malformed();
        }
        return octet;
    }

    private static IllegalStateException malformed() {
        return new IllegalStateException("its metadata is malformed");
    }

    /** Refuses what is absent, or is a number that names no constant of its enum. */
    static <T> T required(@Nullable T value) {
        if (value == null) {
            throw malformed();
        }
        return value;
    }

    private static <T> T as(Class<T> type, @Nullable Object value) {
        return required(type.isInstance(value) ? type.cast(value) : null);
    }

    boolean has(int field) {
        return fields[field] != null;
    }

    /** The number of a union's one field, or 0 if that is none that is read. */
    int choice() {
        int field = LAST_FIELD;
        while (field > 0 && !has(field)) {
            field--;
        }
        return field;
    }

    long number(int field) {
        return as(Long.class, fields[field]);
    }

    long numberOrZero(int field) {
        return has(field) ? number(field) : 0;
    }

    int integer(int field) {
        return (int) number(field);
    }

    boolean flag(int field) {
        return as(Boolean.class, fields[field]);
    }

    String text(int field) {
        return new String(as(byte[].class, fields[field]), StandardCharsets.UTF_8);
    }

    ThriftStruct struct(int field) {
        return as(ThriftStruct.class, fields[field]);
    }

    List<ThriftStruct> structs(int field) {
        List<ThriftStruct> structs = new ArrayList<>();
        for (Object element : as(List.class, fields[field])) {
            structs.add(as(ThriftStruct.class, element));
        }
        return structs;
    }
}
