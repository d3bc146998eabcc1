package dev.cannery.codegen.internal.emit;

import com.palantir.javapoet.CodeBlock;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The code for a type whose values are one whole number or two, which operators keep as words. In its formats {@code $1L} is a cell,
 * and {@code $2L} and {@code $3L} are the words.
 *
 * @param order less than zero if the cell comes before the words in a sort, and greater if after
 * @param ordersAsWords whether the words, as signed numbers, are in that order
 */
record ScalarCode(List<Word> words, String order, String setter, boolean ordersAsWords) {
    /** How to get one of the numbers, and in how many bytes it fits with its sign. */
    record Word(String getter, int bytes) {
        CodeBlock of(CodeBlock cell) {
            return CodeBlock.of(getter, cell);
        }
    }

    static Optional<ScalarCode> of(Type type) {
        return Optional.ofNullable(
                switch (type.kind()) {
                    case BOOLEAN -> whole("($1L.get() ? 1 : 0)", 1, "set($2L != 0)", false);
                    case INTEGER -> integer(type);
                    case FLOAT, DOUBLE ->
                        new ScalarCode(
                                List.of(new Word("Double.doubleToRawLongBits($1L.get())", Double.BYTES)),
                                "Double.compare($1L.get() + 0.0, Double.longBitsToDouble($2L) + 0.0)",
                                "set(Double.longBitsToDouble($2L))",
                                false);
                    case DECIMAL -> type.precision() <= DecimalCell.COMPACT_PRECISION ? decimal(type) : null;
                    case DATE -> whole("$1L.epochDay()", 3, "setEpochDay($2L)", true);
                    case TIME -> whole("$1L.nanoOfDay()", 6, "setNanoOfDay($2L)", true);
                    case TIMESTAMP, TIMESTAMP_TZ ->
                        new ScalarCode(
                                List.of(new Word("$1L.epochSecond()", 5), new Word("$1L.nano()", Integer.BYTES)),
                                "($1L.epochSecond() == $2L ? $1L.nano() - $3L : $1L.epochSecond() - $2L)",
                                "set($2L, (int) $3L)",
                                true);
                    default -> null;
                });
    }

    private static ScalarCode integer(Type type) {
        if (type.isUnsignedBigint()) {
            return new ScalarCode(
                    List.of(new Word("$1L.get()", Long.BYTES)),
                    "Long.compareUnsigned($1L.get(), $2L)",
                    "setUnsigned($2L)",
                    false);
        }
        return whole("$1L.get()", type.bits() / Byte.SIZE + (type.isUnsigned() ? 1 : 0), "set($2L)", true);
    }

    private static ScalarCode decimal(Type type) {
        return whole(
                "$1L.unscaled()",
                BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1,
                "setUnscaled($2L)",
                true);
    }

    private static ScalarCode whole(String getter, int bytes, String setter, boolean ordersAsWords) {
        return new ScalarCode(
                List.of(new Word(getter, bytes)), "Long.compare(" + getter + ", $2L)", setter, ordersAsWords);
    }

    CodeBlock compare(CodeBlock cell, List<CodeBlock> values) {
        return fill(order, cell, values);
    }

    /** The statement that gives a cell the value of some words. */
    CodeBlock set(CodeBlock cell, List<CodeBlock> values) {
        return fill("$1L." + setter + ";\n", cell, values);
    }

    private static CodeBlock fill(String format, CodeBlock cell, List<CodeBlock> values) {
        return CodeBlock.of(
                format, Stream.concat(Stream.of(cell), values.stream()).toArray());
    }
}
