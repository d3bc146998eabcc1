package dev.cannery.cdc.internal.mysql;

import dev.cannery.api.run.RunException;
import java.nio.ByteBuffer;

/**
 * How a column's values are laid out in a row of the log.
 *
 * @param prefix how many bytes say a value's length, or 0 if that is fixed
 * @param length the fixed length
 * @param precision a decimal's
 * @param scale a decimal's, or the digits of a fraction of a second
 */
record ColumnLayout(Form form, int prefix, int length, int precision, int scale) {
    /** What the bytes mean. */
    enum Form {
        INTEGER,
        YEAR,
        FLOAT,
        DOUBLE,
        DECIMAL,
        BITS,
        DATE,
        TIME,
        DATETIME,
        TIMESTAMP,
        OLD_TIME,
        OLD_DATETIME,
        OLD_TIMESTAMP,
        ENUM,
        SET,
        BYTES,
        COMPRESSED,
        JSON
    }

    /** How many bytes a decimal takes for up to nine digits. */
    private static final int[] DIGIT_BYTES = {0, 1, 1, 2, 2, 3, 3, 4, 4};

    /** Reads a column's metadata from a table map. The numbers are the server's {@code enum_field_types}. */
    static ColumnLayout read(int type, ByteBuffer metadata) {
        return switch (type) {
            case 1 -> fixed(Form.INTEGER, 1);
            case 2 -> fixed(Form.INTEGER, 2);
            case 9 -> fixed(Form.INTEGER, 3);
            case 3 -> fixed(Form.INTEGER, 4);
            case 8 -> fixed(Form.INTEGER, 8);
            case 13 -> fixed(Form.YEAR, 1);
            case 4 -> fixed(Form.FLOAT, metadata.get());
            case 5 -> fixed(Form.DOUBLE, metadata.get());
            case 246 -> decimal(metadata.get(), metadata.get());
            case 16 -> fixed(Form.BITS, (metadata.get() > 0 ? 1 : 0) + metadata.get());
            case 10 -> fixed(Form.DATE, 3);
            case 19 -> fractional(Form.TIME, 3, metadata.get());
            case 18 -> fractional(Form.DATETIME, 5, metadata.get());
            case 17 -> fractional(Form.TIMESTAMP, 4, metadata.get());
            case 11 -> fixed(Form.OLD_TIME, 3);
            case 12 -> fixed(Form.OLD_DATETIME, 8);
            case 7 -> fixed(Form.OLD_TIMESTAMP, 4);
            case 15 -> counted(Form.BYTES, Wire.little(metadata, 2) < 256 ? 1 : 2);
            case 141 -> counted(Form.COMPRESSED, Wire.little(metadata, 2) < 256 ? 1 : 2);
            case 242, 252, 255 -> counted(Form.BYTES, metadata.get());
            case 140 -> counted(Form.COMPRESSED, metadata.get());
            case 245 -> counted(Form.JSON, metadata.get());
            case 254 -> string(Byte.toUnsignedInt(metadata.get()), Byte.toUnsignedInt(metadata.get()));
            default ->
                throw new RunException("the log has a column of the unknown type " + type + " in a captured table");
        };
    }

    private static ColumnLayout fixed(Form form, int length) {
        return new ColumnLayout(form, 0, length, 0, 0);
    }

    private static ColumnLayout counted(Form form, int prefix) {
        return new ColumnLayout(form, prefix, 0, 0, 0);
    }

    private static ColumnLayout fractional(Form form, int whole, int digits) {
        return new ColumnLayout(form, 0, whole + (digits + 1) / 2, 0, digits);
    }

    private static ColumnLayout decimal(int precision, int scale) {
        return new ColumnLayout(Form.DECIMAL, 0, digitBytes(precision - scale) + digitBytes(scale), precision, scale);
    }

    private static int digitBytes(int digits) {
        return digits / 9 * 4 + DIGIT_BYTES[digits % 9];
    }

    /** Enums and sets pose as a {@code char}. One that is longer than 255 bytes borrows two bits of its type. */
    private static ColumnLayout string(int type, int length) {
        return type == 247 || type == 248
                ? fixed(type == 247 ? Form.ENUM : Form.SET, length)
                : counted(Form.BYTES, (type & 0x30) == 0x30 ? 1 : 2);
    }

    /** Takes the next value's bytes. */
    ByteBuffer cut(ByteBuffer in) {
        int size = prefix == 0 ? length : (int) Wire.little(in, prefix);
        ByteBuffer value = in.slice(in.position(), size);
        in.position(in.position() + size);
        return value;
    }
}
