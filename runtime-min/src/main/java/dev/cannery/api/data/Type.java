package dev.cannery.api.data;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type of a column or of a value inside one. It admits null unless made {@link #notNull()}. */
public final class Type {
    /** The most digits that a decimal may have. */
    public static final int MAX_PRECISION = 65;

    public static final Type BOOLEAN = simple(Kind.BOOLEAN);
    public static final Type TINYINT = integer(8, false);
    public static final Type SMALLINT = integer(16, false);
    public static final Type INT = integer(32, false);
    public static final Type BIGINT = integer(64, false);
    public static final Type TINYINT_UNSIGNED = integer(8, true);
    public static final Type SMALLINT_UNSIGNED = integer(16, true);
    public static final Type INT_UNSIGNED = integer(32, true);
    public static final Type BIGINT_UNSIGNED = integer(64, true);
    public static final Type FLOAT = simple(Kind.FLOAT);
    public static final Type DOUBLE = simple(Kind.DOUBLE);
    public static final Type STRING = simple(Kind.STRING);
    public static final Type BYTES = simple(Kind.BYTES);
    public static final Type DATE = simple(Kind.DATE);
    public static final Type TIME = simple(Kind.TIME);
    public static final Type TIMESTAMP = simple(Kind.TIMESTAMP);
    public static final Type TIMESTAMP_TZ = simple(Kind.TIMESTAMP_TZ);
    public static final Type JSON = simple(Kind.JSON);

    private final Kind kind;
    /** An integer's bits, a decimal's precision or a string's greatest length. */
    private final int size;

    private final int scale;
    /** Whether an integer is unsigned, or a string was declared as {@code char}. */
    private final boolean variant;

    private final List<Column> parts;
    private final boolean nullable;

    private Type(Kind kind, int size, int scale, boolean variant, List<Column> parts, boolean nullable) {
        this.kind = kind;
        this.size = size;
        this.scale = scale;
        this.variant = variant;
        this.parts = parts;
        this.nullable = nullable;
    }

    private static Type simple(Kind kind) {
        return nested(kind, List.of());
    }

    private static Type nested(Kind kind, List<Column> parts) {
        return new Type(kind, 0, 0, false, parts, true);
    }

    private static Type integer(int bits, boolean unsigned) {
        return new Type(Kind.INTEGER, bits, 0, unsigned, List.of(), true);
    }

    private static Type string(int length, boolean fixed) {
        if (length < 1) {
            throw new IllegalArgumentException("a string's length must be at least 1");
        }
        return new Type(Kind.STRING, length, 0, fixed, List.of(), true);
    }

    public static Type decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION) {
            throw new IllegalArgumentException("a decimal's precision must be from 1 to " + MAX_PRECISION);
        }
        if (scale < 0 || scale > precision) {
            throw new IllegalArgumentException("a decimal's scale must be from 0 to its precision");
        }
        return new Type(Kind.DECIMAL, precision, scale, false, List.of(), true);
    }

    /** {@code varchar(length)}, counted in code points. */
    public static Type varchar(int length) {
        return string(length, false);
    }

    /** {@code char(length)}. It is never padded, and differs from {@code varchar} only in a generated table. */
    public static Type character(int length) {
        return string(length, true);
    }

    public static Type array(Type element) {
        return nested(Kind.ARRAY, List.of(new Column("element", element)));
    }

    /** A map whose entries keep their order. Its keys are scalars, and never null. */
    public static Type map(Type key, Type value) {
        if (key.kind.isNested()) {
            throw new IllegalArgumentException("a map's key cannot be " + key);
        }
        return nested(Kind.MAP, List.of(new Column("key", key.notNull()), new Column("value", value)));
    }

    public static Type struct(List<Column> fields) {
        return nested(Kind.STRUCT, Schema.of(fields).columns());
    }

    public static Type struct(Column... fields) {
        return struct(List.of(fields));
    }

    public Kind kind() {
        return kind;
    }

    public boolean isNullable() {
        return nullable;
    }

    public Type notNull() {
        return withNullable(false);
    }

    public Type nullable() {
        return withNullable(true);
    }

    public Type withNullable(boolean value) {
        return value == nullable ? this : new Type(kind, size, scale, variant, parts, value);
    }

    /** An integer's width: 8, 16, 32 or 64. */
    public int bits() {
        require(Kind.INTEGER);
        return size;
    }

    /** Whether this is an unsigned integer; false for every other kind. */
    public boolean isUnsigned() {
        return kind == Kind.INTEGER && variant;
    }

    /** Whether this is {@code bigint unsigned}, the one integer type whose values can exceed a {@code long}. */
    public boolean isUnsignedBigint() {
        return isUnsigned() && size == Long.SIZE;
    }

    /** A decimal's digits. Like every accessor of one kind, it throws {@link IllegalStateException} for another. */
    public int precision() {
        require(Kind.DECIMAL);
        return size;
    }

    public int scale() {
        require(Kind.DECIMAL);
        return scale;
    }

    /** The most code points that a string may have, or 0 if there is no limit. */
    public int length() {
        require(Kind.STRING);
        return size;
    }

    /** Whether this is {@code char(n)}. */
    public boolean isCharacter() {
        return kind == Kind.STRING && variant;
    }

    public Type element() {
        require(Kind.ARRAY);
        return parts.get(0).type();
    }

    public Type key() {
        require(Kind.MAP);
        return parts.get(0).type();
    }

    public Type value() {
        require(Kind.MAP);
        return parts.get(1).type();
    }

    public List<Column> fields() {
        require(Kind.STRUCT);
        return parts;
    }

    private void require(Kind expected) {
        if (kind != expected) {
            throw new IllegalStateException(this + " is not of kind " + expected);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type that
                && kind == that.kind
                && size == that.size
                && scale == that.scale
                && variant == that.variant
                && nullable == that.nullable
                && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.ordinal(), size, scale, variant, nullable, parts);
    }

    /** The type as a pipeline spells it, such as {@code decimal(12,2) not null}. */
    @Override
    public String toString() {
        String name =
                switch (kind) {
                    case INTEGER -> integerName() + (variant ? " unsigned" : "");
                    case DECIMAL -> "decimal(" + size + "," + scale + ")";
                    case STRING -> size == 0 ? "string" : (variant ? "char(" : "varchar(") + size + ")";
                    case ARRAY -> "array<" + element() + ">";
                    case MAP -> "map<" + key().nullable() + "," + value() + ">";
                    case STRUCT -> "struct<" + Schema.of(parts) + ">";
                    default -> kind.name().toLowerCase(Locale.ROOT);
                };
        return nullable ? name : name + " not null";
    }

    private String integerName() {
        return switch (size) {
            case 8 -> "tinyint";
            case 16 -> "smallint";
            case 32 -> "int";
            default -> "bigint";
        };
    }
}
