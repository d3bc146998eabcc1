package dev.cannery.parquet.internal.read;

import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Type;
import dev.cannery.parquet.internal.Resolution;
import java.math.BigInteger;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The stored values that a declared column is sure to take as they are. A whole vector is checked against it at once, which
 * is all that a column needs if nothing reads it.
 */
final class Domain {
    /** Bounds stay within this, so that comparing by subtraction is safe. */
    private static final long WIDEST = (1L << 62) - 1;

    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long END_DAY = LocalDate.of(10_000, 1, 1).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long LENGTH_BITS = 0xFFFF_FFFFL;

    private final boolean gaps;
    private final boolean text;

    /** The bits of an entry that must lie between the bounds: all of a number, the length of a slice, or none. */
    private final long mask;

    private final long least;
    private final long greatest;

    private Domain(FieldShape.Leaf leaf, Type declared, long least, long greatest) {
        gaps = declared.isNullable() || !leaf.optional();
        text = declared.kind() == Kind.STRING;
        boolean narrow = leaf.width() != Long.BYTES;
        boolean whole = least <= (narrow ? Integer.MIN_VALUE : Long.MIN_VALUE)
                && greatest >= (narrow ? Integer.MAX_VALUE : Long.MAX_VALUE);
        mask = whole ? 0 : leaf.hasSlices() ? LENGTH_BITS : -1;
        this.least = Math.max(least, -WIDEST);
        this.greatest = Math.min(greatest, WIDEST);
    }

    /** Takes a type that the leaf {@linkplain Scalar#decodesInto decodes into}. Null if each value needs a look of its own. */
    static @Nullable Domain of(FieldShape.Leaf leaf, Type declared) {
        Scalar scalar = leaf.scalar();
        return switch (scalar.form()) {
            case BOOLEAN, FLOAT, DOUBLE -> new Domain(leaf, declared, Long.MIN_VALUE, Long.MAX_VALUE);
            case TEXT, JSON, BYTES -> {
                // Text has no more characters than bytes.
                boolean limited = declared.kind() == Kind.STRING && declared.length() > 0;
                yield new Domain(leaf, declared, Integer.MIN_VALUE, limited ? declared.length() : Integer.MAX_VALUE);
            }
            case INT32, INT64, UINT32, UINT64 -> {
                int magnitude = Math.min(declared.bits() - (declared.isUnsigned() ? 0 : 1), Long.SIZE - 1);
                long greatest = (1L << magnitude) - 1;
                boolean unsigned = declared.isUnsigned() || scalar.type().isUnsigned();
                yield new Domain(leaf, declared, unsigned ? 0 : ~greatest, greatest);
            }
            case DECIMAL32, DECIMAL64 -> {
                if (declared.kind() != Kind.DECIMAL
                        || declared.precision() > DecimalCell.COMPACT_PRECISION
                        || declared.scale() != scalar.scale()) {
                    yield null;
                }
                long greatest = BigInteger.TEN.pow(declared.precision()).longValue() - 1;
                yield new Domain(leaf, declared, -greatest, greatest);
            }
            case DATE -> new Domain(leaf, declared, FIRST_DAY, END_DAY - 1);
            case TIMESTAMP -> {
                long perDay = SECONDS_PER_DAY * scalar.resolution().perSecond;
                yield scalar.resolution() == Resolution.NANOS
                        ? new Domain(leaf, declared, Long.MIN_VALUE, Long.MAX_VALUE)
                        : new Domain(leaf, declared, FIRST_DAY * perDay, END_DAY * perDay - 1);
            }
            default -> null;
        };
    }

    /** Whether the column need not even be fetched to know that every value fits. */
    boolean admitsAll() {
        return gaps && !text && mask == 0;
    }

    boolean admitsGaps() {
        return gaps;
    }

    /** If not, some value may still fit, and each must be tried. */
    boolean admits(ColumnVector vector) {
        return (gaps || !vector.hasGaps)
                && (mask == 0 || vector.isWithin(mask, least, greatest))
                && (!text || vector.isText());
    }
}
