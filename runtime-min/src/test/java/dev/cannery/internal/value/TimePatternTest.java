package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.Type;
import dev.cannery.internal.value.text.TextValues;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimePatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM-dd HH:mm:SS   | the second is ss
            HHmmSS                | the second is ss
            SS                    | the second is ss
            HH:mm:ss.ss           | its fraction is SSS
            HH:mm:ss.n            | counts nanoseconds
            yyyy-mm-dd            | the month is MM
            mm/dd/yyyy HH:mm      | the month is MM
            dd-mmm-yy             | the month is MM
            yyyymm                | the month is MM
            HH:MM                 | the minute is mm
            HH:MM dd.MM.yyyy      | the minute is mm
            yyyyMMddHHMMss        | the minute is mm
            yyyy-MM-dd hh:mm      | AM and PM
            hh:mm A               | AM and PM
            HH:mm AM              | AM and PM
            YYYY-MM-dd            | the year is yyyy
            YYYY-MM-dd ww         | the year is yyyy
            yyyy-ww               | which is YYYY
            yyyy-MM-DD            | the day of the month is dd
            DD                    | the day of the month is dd
            HH24:MI:SS            | the hour is HH
            hh24:mm               | the hour is HH
            HH:MI                 | the minute is mm
            dd-MON-yyyy           | names are MMM
            Dy                    | names are MMM
            hh:mm am              | AM or PM is a
            HH:mm:ss.ms           | fraction is SSS
            HH:ss                 | the minute is mm
            %d/%m/%y              | strftime
            2006-01-02            | no field
            yyyy-MM-ddTHH:mm      | go in quotes
            """)
    void aPatternThatMeansAnotherFieldIsRefused(String pattern, String advice) {
        assertThatThrownBy(() -> new PatternLetters(pattern)).hasMessageContainingAll(advice, pattern);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"mm", "mm:ss", "SSS", "yyyyDDD", "YYYY-'W'ww", "HH MM/dd", "HH:mm dd/MM", "yyyy-MM-01", "h a"})
    void anUnusualPatternIsNoMistake(String pattern) {
        assertThat(new PatternLetters(pattern).fields()).isNotEmpty();
    }

    @Test
    void aPatternWhoseFieldsMakeNoWholeValueCannotRead() {
        assertThat(TimePattern.problem("yyyy-MM-dd HH:ss", Type.TIMESTAMP)).isPresent();
        assertThat(TimePattern.problem("yyyy-MM-dd mm:ss", Type.TIMESTAMP)).isPresent();
        assertThat(TimePattern.problem("yyyy-MM-dd a", Type.DATE)).isPresent();
        assertThat(TimePattern.problem("MM-dd HH:mm", Type.TIME)).isPresent();
        assertThat(TimePattern.problem("EEE HH:mm", Type.TIME)).isPresent();
        assertThat(TimePattern.problem("yyyy-MM", Type.array(Type.DATE))).isPresent();
        assertThat(TimePattern.problem("HH:mm", Type.array(Type.TIME))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            MM/dd/yyyy                 | 3/5/2024                  |      | 2024-03-05 00:00:00Z
            dd.MM.yyyy hh:mm a         | 5.3.2024 2:07 pm          |      | 2024-03-05 14:07:00Z
            ddMMMyyyy                  | 5MAR2024                  |      | 2024-03-05 00:00:00Z
            MMM ppd yyyy               | Mar  5 2024               |      | 2024-03-05 00:00:00Z
            yyyyMMdd                   | 2024111                   |      | !format
            yyyy-MMdd                  | 2024-111                  |      | !format
            yyyy-MM-dd HH:mm:ss.SSS    | 2024-03-05 14:37:52.5     |      | 2024-03-05 14:37:52.5Z
            yyyyMMddHHmmssSSS          | 20240305143752050         |      | 2024-03-05 14:37:52.05Z
            yyyy-MM-dd[ HH][:mm][/ss]  | 2024-03-05 14/52          |      | !format
            yyyy-MM-dd[ HH:mm]         | 2024-03-05                |      | 2024-03-05 00:00:00Z
            M/d/yy                     | 7/19/69                   |      | 1969-07-19 00:00:00Z
            M/d/yy                     | 7/19/29                   |      | 2029-07-19 00:00:00Z
            yyMMdd                     | 840719                    |      | 1984-07-19 00:00:00Z
            M/d/yy                     | 7/19/30                   |      | !first_year
            M/d/uu                     | 7/19/68                   |      | !first_year
            M/d/yy                     | 7/19/49                   | 1950 | 2049-07-19 00:00:00Z
            M/d/yy                     | 7/19/50                   | 1950 | 1950-07-19 00:00:00Z
            M/d/yy                     | 7/19/21                   | 1900 | 1921-07-19 00:00:00Z
            M/d/[yyyy][yy]             | 7/19/1945                 |      | 1945-07-19 00:00:00Z
            M/d/y                      | 7/19/84                   |      | !format
            M/d/yyyy                   | 7/19/84                   |      | !format
            """)
    void numbersAreReadWithoutAGuess(String pattern, String text, Integer firstYear, String expected) {
        check(pattern, text, null, firstYear, Type.TIMESTAMP_TZ, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-07-01 12:00 EST                   |                  | 2024-07-01 17:00:00Z
            2024-01-15 12:00 edt                   |                  | 2024-01-15 16:00:00Z
            2010-01-15 12:00 EST                   | Europe/Berlin    | 2010-01-15 17:00:00Z
            2024-07-01 12:00 Eastern Standard Time |                  | 2024-07-01 17:00:00Z
            2024-07-01 12:00 ET                    |                  | 2024-07-01 16:00:00Z
            2024-07-01 12:00 CET                   |                  | 2024-07-01 11:00:00Z
            2024-01-15 12:00 CEST                  |                  | 2024-01-15 10:00:00Z
            2024-01-15 12:00 EET                   |                  | 2024-01-15 10:00:00Z
            2024-07-01 12:00 MST                   |                  | 2024-07-01 19:00:00Z
            2024-01-15 12:00 PDT                   |                  | 2024-01-15 19:00:00Z
            2024-07-01 12:00 AEDT                  |                  | 2024-07-01 01:00:00Z
            2012-07-01 12:00 MSK                   |                  | 2012-07-01 08:00:00Z
            2024-11-03 01:30 EDT                   | America/New_York | 2024-11-03 05:30:00Z
            2024-11-03 01:30 EST                   | America/New_York | 2024-11-03 06:30:00Z
            2024-07-01 12:00 GMT                   | Europe/London    | 2024-07-01 12:00:00Z
            2024-07-01 12:00 GMT+02:00             |                  | 2024-07-01 10:00:00Z
            2024-07-01 12:00 Europe/Paris          |                  | 2024-07-01 10:00:00Z
            2024-07-01 12:00 BST                   |                  | !time_zone
            2024-07-01 12:00 IST                   |                  | !time_zone
            2024-07-01 12:00 CST                   | America/New_York | !time_zone
            2024-07-01 12:00 BST                   | Europe/London    | 2024-07-01 11:00:00Z
            2024-07-01 12:00 IST                   | Asia/Kolkata     | 2024-07-01 06:30:00Z
            2024-07-01 12:00 IST                   | Europe/Dublin    | 2024-07-01 11:00:00Z
            2024-07-01 12:00 CST                   | America/Chicago  | 2024-07-01 18:00:00Z
            2024-07-01 12:00 CST                   | Asia/Shanghai    | 2024-07-01 04:00:00Z
            2024-07-01 12:00 XYZ                   |                  | !format
            """)
    void aZonesNameIsAnOffset(String text, String zone, String expected) {
        check("yyyy-MM-dd HH:mm z", text, zone, null, Type.TIMESTAMP_TZ, expected);
    }

    @Test
    void noZoneIsDropped() {
        String text = "2024-07-01T12:00Z";
        check("yyyy-MM-dd'T'HH:mm'Z'", text, "Europe/Berlin", null, Type.TIMESTAMP_TZ, "2024-07-01 12:00:00Z");
        check("yyyy-MM-dd HH:mm z", "2024-07-01 12:00 EST", null, null, Type.TIMESTAMP, "!timestamp_tz");
        check("yyyy-MM-dd HH:mmz", "2024-07-01 12:00", null, null, Type.TIMESTAMP_TZ, "!format");
        check("HH:mm z", "12:00 EST", null, null, Type.TIME, "!no offset");
    }

    @Test
    void whatTheJdkWritesInARegionIsReadBackThere() {
        Random random = new Random(1);
        List<String> regions = List.of(
                "America/Chicago", "America/Havana", "Europe/London", "Asia/Jerusalem", "Australia/Lord_Howe", "UTC");
        for (String pattern : List.of("EEE MMM dd HH:mm:ss zzz yyyy", "d MMMM yy, hh:mm:ss a zzzz")) {
            for (int round = 0; round < 150; round++) {
                String region = regions.get(random.nextInt(regions.size()));
                ZonedDateTime time = Instant.ofEpochSecond(random.nextLong(600_000_000, 1_800_000_000))
                        .atZone(ZoneId.of(region));
                String text =
                        DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time);
                check(
                        pattern,
                        text,
                        region,
                        null,
                        Type.TIMESTAMP_TZ,
                        time.toInstant().toString().replace('T', ' '));
            }
        }
    }

    /** Expects the value's written form, or "!" and a part of the reason why it is a bad row. */
    private static void check(String pattern, String text, String zone, Integer firstYear, Type type, String expected) {
        TextRules rules = new TextRules(
                List.of(),
                DecimalMark.POINT,
                zone == null ? null : ZoneId.of(zone),
                null,
                null,
                Map.of("c", pattern),
                firstYear);
        Cell cell = Cell.of(type);
        byte[] bytes = text.getBytes(UTF_8);
        if (expected.startsWith("!")) {
            assertThatThrownBy(() -> rules.parser("c").parse(bytes, 0, bytes.length, cell))
                    .isInstanceOf(BadRowException.class)
                    .hasMessageContainingAll(expected.substring(1), text);
        } else {
            rules.parser("c").parse(bytes, 0, bytes.length, cell);
            assertThat(TextValues.format(cell)).as(text).isEqualTo(expected);
        }
    }
}
