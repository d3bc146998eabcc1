package dev.cannery.parquet.internal.write;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.Resolution;
import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.jspecify.annotations.Nullable;

/** Gives a scalar column its physical type, its logical type and, for older readers, its converted type. */
final class Annotations {
    private Annotations() {}

    static void describe(Type type, Resolution resolution, SchemaElement element) {
        switch (type.kind()) {
            case BOOLEAN -> element.setType(BOOLEAN);
            case FLOAT -> element.setType(FLOAT);
            case DOUBLE -> element.setType(DOUBLE);
            case BYTES -> element.setType(BYTE_ARRAY);
            case STRING -> annotate(element.setType(BYTE_ARRAY), LogicalType.STRING(new StringType()), "UTF8");
            case JSON -> annotate(element.setType(BYTE_ARRAY), LogicalType.JSON(new JsonType()), "JSON");
            case DATE -> annotate(element.setType(INT32), LogicalType.DATE(new DateType()), "DATE");
            case INTEGER ->
                annotate(
                        element.setType(type.bits() == Long.SIZE ? INT64 : INT32),
                        LogicalType.INTEGER(new IntType((byte) type.bits(), !type.isUnsigned())),
                        (type.isUnsigned() ? "UINT_" : "INT_") + type.bits());
            case DECIMAL -> decimal(type.precision(), type.scale(), element);
            case TIME ->
                annotate(
                        element.setType(resolution == Resolution.MILLIS ? INT32 : INT64),
                        LogicalType.TIME(new TimeType(false, resolution.unit())),
                        resolution == Resolution.NANOS ? null : "TIME_" + resolution);
            case TIMESTAMP, TIMESTAMP_TZ ->
                annotate(
                        element.setType(INT64),
                        LogicalType.TIMESTAMP(new TimestampType(type.kind() == Kind.TIMESTAMP_TZ, resolution.unit())),
                        resolution == Resolution.NANOS ? null : "TIMESTAMP_" + resolution);
            case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(type + " is not one column");
        }
    }

    private static void decimal(int precision, int scale, SchemaElement element) {
        if (precision <= DecimalCell.COMPACT_PRECISION) {
            element.setType(precision <= 9 ? INT32 : INT64);
        } else {
            element.setType(FIXED_LEN_BYTE_ARRAY)
                    .setType_length(BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1);
        }
        element.setPrecision(precision).setScale(scale);
        annotate(element, LogicalType.DECIMAL(new DecimalType(scale, precision)), "DECIMAL");
    }

    private static void annotate(SchemaElement element, LogicalType logical, @Nullable String converted) {
        element.setLogicalType(logical);
        if (converted != null) {
            element.setConverted_type(ConvertedType.valueOf(converted));
        }
    }
}
