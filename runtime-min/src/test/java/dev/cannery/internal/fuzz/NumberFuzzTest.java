package dev.cannery.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.cannery.api.data.DecimalCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.function.Conversions;
import dev.cannery.internal.function.Decimals;
import dev.cannery.internal.function.WideDecimals;
import dev.cannery.internal.function.library.Rounding;
import dev.cannery.internal.value.Cells;
import dev.cannery.internal.value.QuickDoubles;
import dev.cannery.internal.value.Unscaled;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Doubles and decimals on {@code long}s, against Jackson, the JDK's parser and {@code BigDecimal}. */
class NumberFuzzTest {
    private static final List<RoundingMode> MODES =
            List.of(RoundingMode.HALF_UP, RoundingMode.DOWN, RoundingMode.CEILING, RoundingMode.FLOOR);

    @Test
    void doublesAreWrittenWithTheirShortestDigits() {
        for (int exponent = -1074; exponent <= 1023; exponent++) {
            double power = Math.scalb(1.0, exponent);
            List.of(power, Math.nextUp(power), Math.nextDown(power)).forEach(NumberFuzzTest::checkWritten);
        }
        for (int i = 1; i < 2000; i++) {
            List.of(i * Double.MIN_VALUE, i * (double) Float.MIN_VALUE, Double.parseDouble("1e" + (i % 630 - 322)))
                    .forEach(NumberFuzzTest::checkWritten);
        }
        for (Dice dice : Dice.rounds(30_000)) {
            checkWritten(real(dice));
        }
    }

    private static void checkWritten(double value) {
        assertThat(TextValues.format(value)).isEqualTo(shortest(value, false));
        if (Float.isFinite((float) value)) {
            assertThat(TextValues.format(Cells.holding(Type.FLOAT, (double) (float) value)))
                    .isEqualTo(shortest((float) value, true));
        }
    }

    /** Java's text has two digits even where one would do. */
    private static String shortest(double value, boolean single) {
        BigDecimal digits = new BigDecimal(
                single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true));
        BigDecimal one = new BigDecimal(value).round(new MathContext(1));
        boolean suffices = (single ? Float.parseFloat(one.toString()) : Double.parseDouble(one.toString())) == value;
        digits = (suffices ? one : digits).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= -6 && exponent < 21
                ? digits.toPlainString()
                : digits.scaleByPowerOfTen(-exponent).toPlainString() + (exponent < 0 ? "e" : "e+") + exponent;
    }

    @Test
    void doublesAreReadAsTheNearest() {
        int quick = 0;
        for (Dice dice : Dice.rounds(40_000)) {
            double near = real(dice);
            double ulp = dice.oneIn(2) ? Math.ulp(near) : Math.min(Math.ulp((float) near), Float.MAX_VALUE);
            BigDecimal halfway = new BigDecimal(near).add(new BigDecimal(ulp / 2));
            String text = halfway.round(new MathContext(dice.oneIn(2) ? 19 : 1 + dice.below(20)))
                    .toString();
            byte[] bytes = text.getBytes(UTF_8);
            double asDouble = QuickDoubles.parse(bytes, 0, bytes.length, '.', false);
            assertThat(Double.valueOf(asDouble)).as(text).isIn(Double.NaN, Double.parseDouble(text));
            assertThat(Double.valueOf(QuickDoubles.parse(bytes, 0, bytes.length, '.', true)))
                    .as(text)
                    .isIn(Double.NaN, (double) Float.parseFloat(text));
            quick += Double.isNaN(asDouble) ? 0 : 1;
        }
        assertThat(quick).isGreaterThan(30_000);
    }

    @Test
    void roundingAgreesWithBigDecimal() {
        for (Dice dice : Dice.rounds(20_000)) {
            double value = real(dice);
            int places = (int) dice.between(-22, 22);
            BigDecimal written = new BigDecimal(shortest(value, false));
            assertThat(Rounding.round(value, places))
                    .as("%s", dice)
                    .isEqualTo(Double.parseDouble(
                            written.setScale(places, RoundingMode.HALF_UP).toString()));
            long fixed = Unscaled.of(Math.abs(value), Math.abs(places));
            if (fixed != Unscaled.NONE) {
                assertThat(BigDecimal.valueOf(fixed, Math.abs(places)))
                        .isEqualTo(new BigDecimal(value).abs().setScale(Math.abs(places), RoundingMode.HALF_UP));
            }
            long whole = digits(dice);
            BigDecimal rounded = BigDecimal.valueOf(whole).setScale(places, RoundingMode.HALF_UP);
            if (rounded.toBigInteger().bitLength() < Long.SIZE) {
                assertThat(Rounding.round(whole, places)).as("%s", dice).isEqualTo(rounded.longValueExact());
            } else {
                assertThatThrownBy(() -> Rounding.round(whole, places)).hasMessageContaining("overflow");
            }
        }
    }

    @Test
    void wideDecimalsAgreeWithBigDecimal() {
        for (Dice dice : Dice.rounds(20_000)) {
            BigDecimal first = decimal(dice);
            BigDecimal second = decimal(dice);
            DecimalCell left = cell(first);
            DecimalCell right = cell(second);
            int scale = Math.max(first.scale(), second.scale());
            check(dice, first.add(second), result -> WideDecimals.add(left, right, result));
            check(dice, first.subtract(second), result -> WideDecimals.subtract(left, right, result));
            check(dice, first.multiply(second), result -> WideDecimals.multiply(left, right, result));
            check(dice, first.abs(), result -> WideDecimals.abs(left, result));
            check(dice, first.setScale(second.scale(), RoundingMode.HALF_UP), result -> Conversions.cast(left, result));
            RoundingMode mode = dice.pick(MODES);
            int places = (int) dice.between(-3, first.scale());
            check(
                    dice,
                    first.setScale(places, mode).setScale(first.scale()),
                    result -> WideDecimals.round(left, places, mode, result));
            if (second.signum() != 0) {
                check(
                        dice,
                        first.divide(second, scale, RoundingMode.HALF_UP),
                        result -> WideDecimals.divide(left, right, result));
                check(
                        dice,
                        first.remainder(second).setScale(scale),
                        result -> WideDecimals.remainder(left, right, result));
            }
            assertThat(WideDecimals.compare(left, right)).isEqualTo(first.compareTo(second));
            assertThat(Decimals.toDouble(left)).isEqualTo(Double.parseDouble(first.toString()));
            assertThat(TextValues.format(left)).isEqualTo(first.toPlainString());
            check(dice, first, result -> TextValues.parse(first.toPlainString(), result));
        }
    }

    private static void check(Dice dice, BigDecimal expected, Consumer<DecimalCell> operation) {
        DecimalCell result = cell(BigDecimal.ZERO.setScale(expected.scale()));
        operation.accept(result);
        assertThat(result.get()).as("%s", dice).isEqualTo(expected);
    }

    private static DecimalCell cell(BigDecimal value) {
        return (DecimalCell) Cells.holding(Type.decimal(Type.MAX_PRECISION, value.scale()), value);
    }

    private static BigDecimal decimal(Dice dice) {
        return new BigDecimal(
                BigInteger.valueOf(digits(dice)).shiftLeft(dice.oneIn(8) ? 3 : 0), dice.below(dice.oneIn(3) ? 22 : 5));
    }

    private static long digits(Dice dice) {
        return dice.oneIn(10) ? Long.MIN_VALUE + dice.between(-2, 2) : dice.bits() >> dice.below(Long.SIZE);
    }

    private static double real(Dice dice) {
        double value =
                switch (dice.below(4)) {
                    case 0 -> Double.longBitsToDouble(dice.bits());
                    case 1 -> Float.intBitsToFloat((int) dice.bits());
                    case 2 -> (double) digits(dice) / (1 + dice.below(1000));
                    default -> Double.parseDouble(digits(dice) + "e" + dice.between(-25, 5));
                };
        return Math.abs(value) < 1e308 ? value : 1;
    }
}
