package dev.cannery.internal.operator.relational;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.BytesCell;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.DoubleCell;
import dev.cannery.api.data.IntegerCell;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.StateStore;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** {@code sum} and {@code avg} of integers and decimals. Only a result that does not fit fails, never a step to it. */
final class ExactSum implements Accumulator {
    private final Cell argument;
    private final boolean average;
    private final int scale;
    private final Count count;
    /** The sum of the values' digits is this one and the carried one together. */
    private final IntegerCell small;
    /** What did not fit a {@code long}, as the bytes of a {@code BigInteger}. */
    private final BytesCell carried;

    ExactSum(Cell argument, boolean average, StateStore store) {
        this.argument = argument;
        this.average = average;
        this.scale = argument instanceof DecimalCell ? argument.type().scale() : 0;
        this.count = new Count(store);
        this.small = (IntegerCell) Accumulator.state(store, Type.BIGINT);
        this.carried = (BytesCell) Accumulator.state(store, Type.BYTES);
    }

    @Override
    public void add() {
        count.add();
        if (argument instanceof DecimalCell decimal) {
            if (decimal.isCompact()) {
                add(decimal.unscaled());
            } else {
                carry(decimal.get().unscaledValue());
            }
        } else if (((IntegerCell) argument).get() < 0 && argument.type().isUnsigned()) {
            carry((BigInteger) requireNonNull(argument.value()));
        } else {
            add(((IntegerCell) argument).get());
        }
    }

    private void add(long digits) {
        long before = small();
        long sum = before + digits;
        if (((before ^ sum) & (digits ^ sum)) < 0) {
            carry(BigInteger.valueOf(before));
            sum = digits;
        }
        small.set(sum);
    }

    private long small() {
        return small.isNull() ? 0 : small.get();
    }

    private BigInteger carried() {
        return carried.isNull() ? BigInteger.ZERO : new BigInteger(carried.array(), carried.offset(), carried.length());
    }

    private void carry(BigInteger digits) {
        carried.set(carried().add(digits).toByteArray());
    }

    @Override
    public void finish(Cell result) {
        if (count.get() == 0) {
            return;
        }
        if (!average && carried.isNull()) {
            if (result instanceof DecimalCell decimal) {
                decimal.setUnscaled(small());
            } else {
                ((IntegerCell) result).set(small());
            }
            return;
        }
        BigDecimal sum = new BigDecimal(carried().add(BigInteger.valueOf(small())), scale);
        BigDecimal divisor = BigDecimal.valueOf(average ? count.get() : 1);
        if (result instanceof DoubleCell number) {
            number.set(sum.divide(divisor, MathContext.DECIMAL128).doubleValue());
            return;
        }
        try {
            result.setValue(
                    result instanceof DecimalCell
                            ? sum.divide(divisor, result.type().scale(), RoundingMode.HALF_UP)
                            : sum.toBigInteger());
        } catch (BadRowException e) {
            throw new BadRowException(
                    "overflow: the result does not fit " + result.type().nullable(), e.value());
        }
    }
}
