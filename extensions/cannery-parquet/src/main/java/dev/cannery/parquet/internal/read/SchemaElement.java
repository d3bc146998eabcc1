package dev.cannery.parquet.internal.read;

import static dev.cannery.parquet.internal.read.ThriftStruct.required;

import dev.cannery.parquet.internal.Resolution;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A field of the footer's flat schema. The numbers are those of the fields in Parquet's Thrift definition. */
record SchemaElement(ThriftStruct stored) {
    /** The logical types that matter here. */
    static final int STRING = 1;

    static final int MAP = 2;
    static final int LIST = 3;
    static final int ENUM = 4;
    static final int DECIMAL = 5;
    static final int DATE = 6;
    static final int TIME = 7;
    static final int TIMESTAMP = 8;
    static final int INTEGER = 10;
    static final int NULL = 11;
    static final int JSON = 12;
    static final int UUID = 14;
    static final int FLOAT16 = 15;

    boolean hasType() {
        return stored.has(1);
    }

    Type type() {
        return required(Type.findByValue(stored.integer(1)));
    }

    int typeLength() {
        return (int) stored.numberOrZero(2);
    }

    boolean is(FieldRepetitionType repetition) {
        return stored.has(3) && stored.integer(3) == repetition.getValue();
    }

    String name() {
        return stored.text(4);
    }

    int children() {
        return (int) stored.numberOrZero(5);
    }

    @Nullable
    ConvertedType converted() {
        return stored.has(6) ? ConvertedType.findByValue(stored.integer(6)) : null;
    }

    /** A decimal's, by its logical type or else by its converted one. */
    int scale() {
        return logical() == DECIMAL ? parameters().integer(1) : (int) stored.numberOrZero(7);
    }

    int precision() {
        return logical() == DECIMAL ? parameters().integer(2) : (int) stored.numberOrZero(8);
    }

    /** Its logical type, or 0. */
    int logical() {
        return stored.has(10) ? stored.struct(10).choice() : 0;
    }

    private ThriftStruct parameters() {
        return stored.struct(10).struct(logical());
    }

    /** Of the logical type of a time or a timestamp. */
    boolean isAdjustedToUtc() {
        return parameters().flag(1);
    }

    Resolution resolution() {
        return switch (parameters().struct(2).choice()) {
            case 1 -> Resolution.MILLIS;
            case 2 -> Resolution.MICROS;
            case 3 -> Resolution.NANOS;
            default -> throw new IllegalStateException("a time's unit is unknown");
        };
    }

    /** Of the logical type of an integer. */
    int bits() {
        return parameters().integer(1);
    }

    boolean isSigned() {
        return parameters().flag(2);
    }
}
