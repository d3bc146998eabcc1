package dev.cannery.internal.fuzz;

import dev.cannery.api.data.Column;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.IntStream;

/** Spellings of scalar values: mostly as they are written, and else just beside that, where quick paths go wrong. */
final class Scalars {
    static final List<Type> TYPES = List.of(
            Type.STRING,
            Type.STRING,
            Type.STRING,
            Type.TINYINT,
            Type.INT,
            Type.BIGINT,
            Type.BIGINT.notNull(),
            Type.BIGINT_UNSIGNED,
            Type.decimal(4, 0),
            Type.decimal(12, 2),
            Type.decimal(9, 9),
            Type.decimal(18, 4),
            Type.decimal(19, 1),
            Type.decimal(38, 10),
            Type.FLOAT,
            Type.DOUBLE,
            Type.BOOLEAN,
            Type.DATE,
            Type.TIME,
            Type.TIMESTAMP,
            Type.TIMESTAMP_TZ);

    private static final String[] SLIPS = {
        "0", "0", "1", "2", "3", "6", "9", "-", "+", ".", ":", "/", " ", "T", "Z", "e", "é", ""
    };

    private Scalars() {}

    static Schema schema(Dice dice, int widest) {
        return Schema.of(IntStream.rangeClosed(0, dice.below(widest))
                .mapToObj(i -> new Column("c" + i + "_".repeat(dice.oneIn(3) ? dice.below(20) : 0), dice.pick(TYPES)))
                .toArray(Column[]::new));
    }

    /** A spelling, which is damaged once in so many times. */
    static String spell(Dice dice, Type type, int rarely) {
        String text = written(dice, type, dice.oneIn(rarely));
        while (dice.oneIn(rarely)) {
            text = dice.damage(text, SLIPS);
        }
        return text;
    }

    private static String written(Dice dice, Type type, boolean odd) {
        return switch (type.kind()) {
            case STRING ->
                odd
                        ? dice.word(12, "a", "é", "李", "😀", " ", "\"", ",", ";", "\t", "\\", "\n", "\r\n", "\u0001")
                        : dice.word(dice.oneIn(10) ? 60 : 6, "a", "bc", "-", "7 ");
            case BOOLEAN -> odd ? dice.pick("T", "no", "Yes", "0", "1", "FALSE") : dice.pick("true", "false");
            case INTEGER -> odd ? number(dice) : whole(dice, type);
            case DECIMAL -> odd ? number(dice) : decimal(dice, type);
            case FLOAT, DOUBLE -> odd ? real(dice) : decimal(dice, Type.decimal(17, dice.below(17)));
            case DATE -> date(dice, odd);
            case TIME -> time(dice);
            case TIMESTAMP -> date(dice, odd) + dice.pick(" ", " ", "T") + time(dice);
            case TIMESTAMP_TZ ->
                date(dice, odd) + dice.pick(" ", "T") + time(dice) + dice.pick("Z", "Z", "", "+02:00", "-11:30");
            default -> throw new AssertionError(type);
        };
    }

    private static String whole(Dice dice, Type type) {
        long bits = dice.bits();
        return type.equals(Type.BIGINT_UNSIGNED)
                ? Long.toUnsignedString(bits >>> dice.below(64))
                : Long.toString(
                        bits >> dice.between(type.equals(Type.TINYINT) ? 56 : type.equals(Type.INT) ? 32 : 0, 63));
    }

    private static String decimal(Dice dice, Type type) {
        BigInteger digits = new BigInteger(dice.pick("0", "0", "-0") + digits(dice, type.precision()));
        return new BigDecimal(digits, type.scale()).toPlainString();
    }

    private static String number(Dice dice) {
        String whole = dice.oneIn(2)
                ? digits(dice, 21)
                : (dice.oneIn(2)
                                ? BigInteger.TWO.pow(dice.pick(List.of(7, 31, 32, 53, 63, 64)))
                                : BigInteger.TEN.pow(dice.below(21)))
                        .add(BigInteger.valueOf(dice.between(-2, 1)))
                        .abs()
                        .toString();
        return dice.pick("", "", "-", "+")
                + whole
                + dice.pick("", "", ".0", "." + digits(dice, 12))
                + (dice.oneIn(5) ? dice.pick("e", "E") + dice.between(-25, 25) : "");
    }

    private static String real(Dice dice) {
        return dice.pick(
                number(dice),
                Double.toString(Double.longBitsToDouble(dice.bits())),
                Float.toString(Float.intBitsToFloat((int) dice.bits())),
                halfway(dice));
    }

    /** Nearly the middle of two floats, which rounding by way of a double gets wrong. */
    private static String halfway(Dice dice) {
        float low = (float) Math.pow(10, dice.between(-3000, 9000) / 1000.0);
        return new BigDecimal((low + (double) Math.nextUp(low)) / 2)
                .round(new MathContext(8 + dice.below(14)))
                .toPlainString();
    }

    private static String digits(Dice dice, int most) {
        return dice.oneIn(6) ? dice.word(most, "0", "9") : dice.word(most, "0123456789".split(""));
    }

    private static String date(Dice dice, boolean odd) {
        if (odd) {
            return dice.pick("0000", "0001", "1582", "1899", "1900", "1970", "2000", "2023", "2024", "2100", "9999")
                    + dice.pick("-00", "-01", "-02", "-02", "-04", "-12", "-13")
                    + dice.pick("-00", "-01", "-28", "-29", "-30", "-31", "-32");
        }
        return LocalDate.ofEpochDay(dice.oneIn(5) ? dice.between(-719_162, 2_932_896) : dice.between(-30_000, 50_000))
                .toString();
    }

    private static String time(Dice dice) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofSecondOfDay(dice.below(86_400)))
                + (dice.oneIn(3) ? "." + dice.below(10) + digits(dice, 8) : "");
    }
}
