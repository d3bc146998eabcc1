package dev.cannery.parquet.internal.read;

import static dev.cannery.parquet.internal.LittleEndian.intAt;
import static dev.cannery.parquet.internal.LittleEndian.longAt;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BooleanCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.SliceCell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.TimeCell;
import dev.cannery.api.data.TimestampCell;
import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.Resolution;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;

/**
 * What a column's stored values mean.
 *
 * @param type the type of a cell that can take every one of them; JSON comes as text
 * @param scale a decimal's
 * @param resolution a time's or a timestamp's
 */
record Scalar(Form form, Type type, int scale, Resolution resolution) {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    enum Form {
        BOOLEAN,
        INT32,
        UINT32,
        INT64,
        UINT64,
        FLOAT16,
        FLOAT,
        DOUBLE,
        DECIMAL32,
        DECIMAL64,
        DECIMAL,
        DATE,
        TIME32,
        TIME64,
        TIMESTAMP,
        INT96,
        TEXT,
        JSON,
        UUID,
        BYTES,
        NULL;

        /** Whether a column's physical type can hold values of this form. */
        boolean suits(SchemaElement column) {
            String physical = column.type().name();
            return switch (this) {
                case BOOLEAN, FLOAT, DOUBLE, INT96 -> physical.equals(name());
                case INT32, UINT32, DECIMAL32, DATE, TIME32 -> physical.equals("INT32");
                case INT64, UINT64, DECIMAL64, TIME64, TIMESTAMP -> physical.equals("INT64");
                case DECIMAL, TEXT, JSON, BYTES -> physical.endsWith("BYTE_ARRAY");
                case FLOAT16 -> physical.startsWith("FIXED") && column.typeLength() == 2;
                case UUID -> physical.startsWith("FIXED") && column.typeLength() == 16;
                case NULL -> true;
            };
        }
    }

    Scalar(Form form, Type type) {
        this(form, type, 0, Resolution.NANOS);
    }

    /** Whether {@link #decode} can fill a cell of this type, whose own checks are then all that is needed. */
    boolean decodesInto(Type declared) {
        Kind kind = declared.kind();
        return switch (form) {
            case NULL -> true;
            case TEXT, JSON, UUID, BYTES -> kind == Kind.STRING || kind == Kind.BYTES;
            case FLOAT16, FLOAT -> kind == Kind.FLOAT || kind == Kind.DOUBLE;
            case DECIMAL32, DECIMAL64, DECIMAL -> kind == Kind.DECIMAL || kind == Kind.STRING;
            default -> kind == type.kind();
        };
    }

    /** Fills a cell from a number's bits. */
    void decode(long bits, Cell into) {
        switch (form) {
            case BOOLEAN -> ((BooleanCell) into).set(bits != 0);
            case INT32, INT64 -> ((IntegerCell) into).set(bits);
            case UINT32 -> ((IntegerCell) into).set(Integer.toUnsignedLong((int) bits));
            case UINT64 -> ((IntegerCell) into).setUnsigned(bits);
            case FLOAT -> ((DoubleCell) into).set(Float.intBitsToFloat((int) bits));
            case DOUBLE -> ((DoubleCell) into).set(Double.longBitsToDouble(bits));
            case DECIMAL32, DECIMAL64 -> decimal(bits, into);
            case DATE -> ((DateCell) into).setEpochDay(bits);
            case TIME32, TIME64 -> time(bits, (TimeCell) into);
            case TIMESTAMP -> timestamp(bits, resolution, (TimestampCell) into);
            default -> throw hasValue();
        }
    }

    /** Fills a cell from bytes in a padded array, which the cell may borrow. */
    void decode(byte[] bytes, int at, int length, Cell into) {
        switch (form) {
            case TEXT, JSON, BYTES -> slice(bytes, at, length, (SliceCell) into);
            case FLOAT16 -> ((DoubleCell) into).set(half((short) intAt(bytes, at)));
            case DECIMAL -> decimal(bytes, at, length, into);
            case INT96 -> int96(intAt(bytes, at + Long.BYTES), longAt(bytes, at), (TimestampCell) into);
            case UUID -> uuid(bytes, at, length, (SliceCell) into);
            default -> throw hasValue();
        }
    }

    private static IllegalStateException hasValue() {
        return new IllegalStateException("a column of the null type has a value");
    }

    private static double half(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? 2 * fraction : 0x400 + fraction), exponent - 25);
        return bits < 0 ? -size : size;
    }

    /** The digits are in two's complement, the most significant byte first. */
    private void decimal(byte[] bytes, int at, int length, Cell into) {
        if (length > 0 && length <= Long.BYTES) {
            decimal(Long.reverseBytes(longAt(bytes, at)) >> (Long.SIZE - length * Byte.SIZE), into);
        } else {
            decimal(new BigDecimal(new BigInteger(bytes, at, length), scale), into);
        }
    }

    private void decimal(long unscaled, Cell into) {
        if (into instanceof DecimalCell cell && cell.isCompact() && cell.type().scale() == scale) {
            cell.setUnscaled(unscaled);
        } else {
            decimal(BigDecimal.valueOf(unscaled, scale), into);
        }
    }

    private static void decimal(BigDecimal value, Cell into) {
        into.setValue(into instanceof TextCell ? value.toPlainString() : value);
    }

    private void time(long count, TimeCell into) {
        if (count < 0 || count >= 86_400L * resolution.perSecond) {
            throw new BadRowException("expected a time within one day", count + " " + resolution + " from midnight");
        }
        into.setNanoOfDay(count * resolution.nanos);
    }

    static void timestamp(long count, Resolution resolution, TimestampCell into) {
        // The JIT turns a division by a constant into a multiplication.
        long seconds = resolution == Resolution.MICROS
                ? Math.floorDiv(count, 1_000_000L)
                : Math.floorDiv(count, resolution.perSecond);
        into.set(seconds, (int) (count - seconds * resolution.perSecond) * resolution.nanos);
    }

    private static void int96(int julianDay, long nanos, TimestampCell into) {
        long seconds = (julianDay - JULIAN_DAY_OF_EPOCH) * 86_400 + Math.floorDiv(nanos, NANOS_PER_SECOND);
        into.set(seconds, (int) Math.floorMod(nanos, NANOS_PER_SECOND));
    }

    private static void slice(byte[] bytes, int at, int length, SliceCell into) {
        if (into instanceof TextCell && TextCell.indexOfMalformed(bytes, at, at + length) >= 0) {
            throw new BadRowException(
                    "expected text, but these bytes, shown in Base64, are not UTF-8; declare the column bytes",
                    Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, at, at + length)));
        }
        into.view(bytes, at, length);
    }

    private static void uuid(byte[] bytes, int at, int length, SliceCell into) {
        if (into instanceof TextCell text) {
            ByteBuffer halves = ByteBuffer.wrap(bytes, at, length);
            text.set(new java.util.UUID(halves.getLong(), halves.getLong()).toString());
        } else {
            into.view(bytes, at, length);
        }
    }
}
