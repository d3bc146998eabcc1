package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.DateCell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.text.TextValues;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextParserTest {
    private static final Map<String, Type> TYPES = Map.ofEntries(
            Map.entry("int", Type.INT),
            Map.entry("long", Type.BIGINT),
            Map.entry("ulong", Type.BIGINT_UNSIGNED),
            Map.entry("decimal", Type.decimal(12, 3)),
            Map.entry("double", Type.DOUBLE),
            Map.entry("float", Type.FLOAT),
            Map.entry("boolean", Type.BOOLEAN),
            Map.entry("string", Type.STRING),
            Map.entry("bytes", Type.BYTES),
            Map.entry("date", Type.DATE),
            Map.entry("time", Type.TIME),
            Map.entry("local", Type.TIMESTAMP),
            Map.entry("instant", Type.TIMESTAMP_TZ),
            Map.entry("ints", Type.array(Type.INT)));

    /** The value's written form, or "!" and the reason why it is a bad row. */
    private static String read(TextRules rules, String type, String text) {
        Cell cell = Cell.of(TYPES.get(type));
        byte[] bytes = text.getBytes(UTF_8);
        try {
            TextValues.parser(rules, "c", cell.type()).parse(bytes, 0, bytes.length, cell);
        } catch (BadRowException e) {
            return "!" + e.reason();
        }
        return cell.isNull() ? "null" : TextValues.format(cell);
    }

    private static void check(TextRules rules, String type, String text, String expected) {
        if (expected.startsWith("!")) {
            assertThat(read(rules, type, text)).startsWith("!").contains(expected.substring(1));
        } else {
            assertThat(read(rules, type, text)).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int     | +5                     | 5
            int     | ' 7.0 '                | 7
            int     | 1e3                    | 1000
            int     | 1,234                  | 1234
            int     | 7.5                    | !fraction
            int     | 2147483648             | !2147483647
            int     | 1e999999999            | !range
            int     | 1e99999999999          | !range
            int     | 0e999999999            | 0
            int     | -                      | !expected int
            int     | N/A                    | null
            int     | n/a                    | null
            date    | Null                   | null
            double  | na                     | null
            int     | \\n                    | !expected int
            string  | n/a                    | n/a
            bytes   | NULL                   | null
            bytes   | nuLL                   | nuLL
            int     | 12,34                  | !decimal_mark
            int     | ١٢                     | !expected int
            long    | -9223372036854775808   | -9223372036854775808
            ulong   | 18446744073709551615   | 18446744073709551615
            ulong   | 18446744073709551616   | !from 0
            decimal | .5                     | 0.500
            decimal | -0.001                 | -0.001
            decimal | 1,234.50               | 1234.500
            decimal | 1,234,567              | 1234567.000
            decimal | 1.234                  | 1.234
            decimal | 1,234                  | !decimal_mark
            decimal | 1.234,50               | !decimal_mark
            decimal | 1.2340000              | 1.234
            decimal | 1.2345                 | !decimal(12,3)
            decimal | 1000000000             | !decimal(12,3)
            decimal | 1e-999999999           | !decimal(12,3)
            decimal | NaN                    | !decimal(12,3)
            double  | 1e21                   | 1e+21
            double  | 123456789012345678901  | 123456789012345680000
            double  | 0.000001               | 0.000001
            double  | 0.00000012             | 1.2e-7
            double  | 2e23                   | 2e+23
            double  | 4.9e-324               | 5e-324
            double  | 1e-323                 | 1e-323
            double  | -0.0                   | 0
            double  | -Infinity              | -Infinity
            double  | 1e999                  | !range
            double  | 1e-999                 | !range
            double  | 1d                     | !expected double
            double  | 0x10                   | !expected double
            float   | 0.1                    | 0.1
            float   | 16777217               | 16777216
            float   | 1.00000017881393432617187499 | 1.0000001
            float   | 1e39                   | !range
            boolean | YES                    | true
            boolean | ' f '                  | false
            boolean | 2                      | !boolean
            string  | ' NULL '               | ' NULL '
            bytes   | AAE=                   | AAE=
            bytes   | a?                     | !Base64
            date    | 2024/3/5               | 2024-03-05
            date    | 05.03.2024             | 2024-03-05
            date    | 5 Mar 2024             | 2024-03-05
            date    | March 5, 2024          | 2024-03-05
            date    | 05-MAR-2024            | 2024-03-05
            date    | 2024-03-05T00:00:00Z   | 2024-03-05
            date    | 2024-03-05 10:00       | !timestamp
            date    | 03/05/2024             | !date_format
            date    | 05.03.24               | !date_format
            date    | 2023-02-29             | !no such day
            date    | 1900-02-29             | !no such day
            date    | 0000-01-01             | !years 1 to 9999
            time    | 2:30 PM                | 14:30:00
            time    | 12:00:00.1200          | 12:00:00.12
            time    | 24:00:00               | !no such
            local   | 2024-03-05T14:30       | 2024-03-05 14:30:00
            local   | Mar 5 2024             | 2024-03-05 00:00:00
            local   | 2024-03-05 14:30:00+00 | 2024-03-05 14:30:00
            local   | 2024-03-05 14:30+01:00 | !timestamp_tz
            local   | 03/05/2024 14:30       | !timestamp_format
            local   | 2024-03-05 14:30:00.1234567891 | !nanoseconds
            instant | 2024-03-05 00:30-0130  | 2024-03-05 02:00:00Z
            instant | 2024-03-05 14:30:00    | 2024-03-05 14:30:00Z
            instant | 0001-01-01 00:00+01:00 | !years 1 to 9999
            ints    | ' [1, "2", null] '     | [1,2,null]
            """)
    void readsWithoutOptions(String type, String text, String expected) {
        check(TextRules.DEFAULT, type, text, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIKELY_COMMA | decimal | 12,5     | 12.500
            LIKELY_COMMA | decimal | 12.5     | 12.500
            LIKELY_COMMA | decimal | 0,125    | 0.125
            LIKELY_COMMA | decimal | 1.234,50 | 1234.500
            LIKELY_COMMA | decimal | 1.234    | !decimal_mark
            LIKELY_COMMA | decimal | 1,234    | !decimal_mark
            LIKELY_COMMA | int     | 1.234    | 1234
            LIKELY_COMMA | int     | 1.000    | !decimal_mark
            COMMA        | decimal | 1,234    | 1.234
            COMMA        | decimal | 1.234    | 1234.000
            COMMA        | decimal | 12.5     | !decimal_mark
            POINT        | decimal | 1,234    | 1234.000
            """)
    void readsByDecimalMark(DecimalMark mark, String type, String text, String expected) {
        check(new TextRules(List.of(), mark, null, null, null, Map.of(), null), type, text, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MM/dd/yyyy       | date    | 03/05/2024       | 2024-03-05
            MM/dd/yyyy       | date    | 02/30/2024       | !MM/dd/yyyy
            yyyy-dd-MM       | date    | 2024-03-05       | 2024-05-03
            yyyyMMdd         | date    | 20240305         | 2024-03-05
            yyyyMMddHH       | local   | 2024030514       | 2024-03-05 14:00:00
            d/M/yyyy H:mm    | instant | 5/7/2024 14:30   | 2024-07-05 12:30:00Z
            d/M/yyyy H:mm    | instant | 31/3/2024 2:30   | !skip
            d/M/yyyy H:mm    | instant | 27/10/2024 2:30  | !twice
            epoch_seconds    | instant | -0.5             | 1969-12-31 23:59:59.5Z
            epoch_millis     | local   | 1709649000123    | 2024-03-05 14:30:00.123
            epoch_millis     | time    | 1500             | 00:00:01.5
            epoch_seconds    | instant | 1e999999         | !format
            epoch_seconds    | date    | -999             | null
            epoch_seconds    | string  | -999             | null
            """)
    void readsByFormatZoneAndNullValues(String format, String type, String text, String expected) {
        check(
                new TextRules(
                        List.of("-999"),
                        DecimalMark.POINT,
                        ZoneId.of("Europe/Berlin"),
                        null,
                        null,
                        Map.of("c", format),
                        null),
                type,
                text,
                expected);
    }

    @Test
    void refusesPatternsThatCannotGiveTheType() {
        assertThat(TimePattern.problem("dd.MM.yyyy", Type.DATE)).isEmpty();
        assertThat(TimePattern.problem("HHmm", Type.TIME)).isEmpty();
        assertThat(TimePattern.problem("YYYY-MM-dd", Type.DATE)).isPresent();
        assertThat(TimePattern.problem("yyyy-mm-dd", Type.DATE)).isPresent();
        assertThat(TimePattern.problem("bad {", Type.DATE)).isPresent();
    }

    @Test
    void limitsTheLengthOfNumbers() {
        check(TextRules.DEFAULT, "int", "0".repeat(1000), "0");
        check(TextRules.DEFAULT, "int", "0".repeat(1001), "!1,000");
    }

    @Test
    void agreesWithTheJdkOnDays() {
        DateCell cell = (DateCell) Cell.of(Type.DATE);
        for (LocalDate day = LocalDate.of(1, 1, 1);
                day.getYear() < 10_000;
                day = day.plusDays(day.getYear() % 100 == 0 ? 1 : 37)) {
            TextValues.parse(day.toString(), cell);
            assertThat(cell.get() + TextValues.format(cell))
                    .isEqualTo(day.toString().repeat(2));
        }
    }

    @Test
    void agreesWithJacksonOnTheShortestDigits() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-4, 24))
                    .toPlainString();
            assertThat(new BigDecimal(read(TextRules.DEFAULT, "double", text)))
                    .isEqualByComparingTo(
                            com.fasterxml.jackson.core.io.NumberOutput.toString(Double.parseDouble(text), true));
            assertThat(new BigDecimal(read(TextRules.DEFAULT, "float", text)))
                    .isEqualByComparingTo(
                            com.fasterxml.jackson.core.io.NumberOutput.toString(Float.parseFloat(text), true));
        }
    }

    @Test
    void agreesWithTheJdkOnDecimals() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            int scale = random.nextInt(19);
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(5, 64), scale)
                    .toPlainString();
            Cell cell = Cell.of(Type.decimal(18, scale));
            TextValues.parse(text, cell);
            assertThat(TextValues.format(cell)).isEqualTo(text);
        }
    }
}
