package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.Resolution;
import dev.cannery.parquet.internal.read.Scalar.Form;
import org.apache.parquet.format.ConvertedType;
import org.jspecify.annotations.Nullable;

/** Reads a column's annotation: its logical type, else the converted type of older writers, else neither. */
final class Scalars {
    private Scalars() {}

    static Scalar of(SchemaElement column) {
        Scalar annotated = logical(column);
        ConvertedType converted = column.converted();
        if (column.logical() == 0 && converted != null) {
            annotated = converted(column, converted);
        }
        return annotated != null && annotated.form().suits(column) ? annotated : bare(column);
    }

    private static @Nullable Scalar logical(SchemaElement column) {
        return switch (column.logical()) {
            case SchemaElement.STRING, SchemaElement.ENUM -> new Scalar(Form.TEXT, Type.STRING);
            case SchemaElement.JSON -> new Scalar(Form.JSON, Type.STRING);
            case SchemaElement.UUID -> new Scalar(Form.UUID, Type.STRING);
            case SchemaElement.NULL -> new Scalar(Form.NULL, Type.STRING);
            case SchemaElement.FLOAT16 -> new Scalar(Form.FLOAT16, Type.FLOAT);
            case SchemaElement.DATE -> new Scalar(Form.DATE, Type.DATE);
            case SchemaElement.TIME -> time(column.resolution());
            case SchemaElement.TIMESTAMP -> timestamp(column.resolution(), column.isAdjustedToUtc());
            case SchemaElement.INTEGER -> integer(column, column.bits(), column.isSigned());
            case SchemaElement.DECIMAL -> decimal(column, column.precision(), column.scale());
            default -> null;
        };
    }

    private static @Nullable Scalar converted(SchemaElement column, ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM -> new Scalar(Form.TEXT, Type.STRING);
            case JSON -> new Scalar(Form.JSON, Type.STRING);
            case DATE -> new Scalar(Form.DATE, Type.DATE);
            case TIME_MILLIS -> time(Resolution.MILLIS);
            case TIME_MICROS -> time(Resolution.MICROS);
            case TIMESTAMP_MILLIS -> timestamp(Resolution.MILLIS, true);
            case TIMESTAMP_MICROS -> timestamp(Resolution.MICROS, true);
            case DECIMAL -> decimal(column, column.precision(), column.scale());
            case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 -> {
                String name = converted.name();
                yield integer(column, Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("INT"));
            }
            default -> null;
        };
    }

    private static Scalar bare(SchemaElement column) {
        return switch (column.type()) {
            case BOOLEAN -> new Scalar(Form.BOOLEAN, Type.BOOLEAN);
            case INT32 -> new Scalar(Form.INT32, Type.INT);
            case INT64 -> new Scalar(Form.INT64, Type.BIGINT);
            case INT96 -> new Scalar(Form.INT96, Type.TIMESTAMP);
            case FLOAT -> new Scalar(Form.FLOAT, Type.FLOAT);
            case DOUBLE -> new Scalar(Form.DOUBLE, Type.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new Scalar(Form.BYTES, Type.BYTES);
        };
    }

    private static Scalar integer(SchemaElement column, int bits, boolean signed) {
        if (Form.INT64.suits(column)) {
            return signed ? new Scalar(Form.INT64, Type.BIGINT) : new Scalar(Form.UINT64, Type.BIGINT_UNSIGNED);
        } else if (signed) {
            return new Scalar(Form.INT32, bits == 8 ? Type.TINYINT : bits == 16 ? Type.SMALLINT : Type.INT);
        }
        return new Scalar(
                Form.UINT32,
                bits == 8 ? Type.TINYINT_UNSIGNED : bits == 16 ? Type.SMALLINT_UNSIGNED : Type.INT_UNSIGNED);
    }

    /** A decimal of more digits than any of ours is text, from which a narrower one can still be read. */
    private static Scalar decimal(SchemaElement column, int precision, int scale) {
        if (precision < 1 || scale < 0 || scale > Math.min(precision, 1000)) {
            throw new IllegalStateException("there is no decimal(" + precision + "," + scale + ")");
        }
        Form form =
                Form.INT32.suits(column) ? Form.DECIMAL32 : Form.INT64.suits(column) ? Form.DECIMAL64 : Form.DECIMAL;
        Type type = precision > Type.MAX_PRECISION ? Type.STRING : Type.decimal(precision, scale);
        return new Scalar(form, type, scale, Resolution.NANOS);
    }

    private static Scalar time(Resolution resolution) {
        return new Scalar(resolution == Resolution.MILLIS ? Form.TIME32 : Form.TIME64, Type.TIME, 0, resolution);
    }

    private static Scalar timestamp(Resolution resolution, boolean zoned) {
        return new Scalar(Form.TIMESTAMP, zoned ? Type.TIMESTAMP_TZ : Type.TIMESTAMP, 0, resolution);
    }
}
