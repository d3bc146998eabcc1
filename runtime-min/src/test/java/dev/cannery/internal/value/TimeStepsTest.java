package dev.cannery.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Cell;
import dev.cannery.api.data.TextCell;
import dev.cannery.api.data.Type;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The compiled steps of a pattern against java.time, which they must agree with wherever they give a result. */
class TimeStepsTest {
    static final List<String> PATTERNS = List.of(
            "yyyy-MM-dd",
            "dd/MM/yy",
            "d.M.uuuu H:m:s",
            "yyyyMMddHHmmssSSS",
            "EEE, dd MMM yyyy HH:mm:ss Z",
            "EEEE d MMMM y h:mm a",
            "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
            "yyyy年M月d日 HH'h''s'",
            "yyyy-MM-dd HH:mm'Z'",
            "yyyy-MM-dd HH:mmxx",
            "HH:mm:ss.S",
            "hhmma",
            "HH:mmXX");
    private static final List<Type> TYPES = List.of(Type.DATE, Type.TIME, Type.TIMESTAMP, Type.TIMESTAMP_TZ);
    private static final List<Zone> ZONES = Stream.of("UTC", "Europe/Paris", "America/St_Johns", "+05:30")
            .map(id -> new Zone(ZoneId.of(id)))
            .toList();

    private final Random random = new Random(1);

    @ParameterizedTest
    @FieldSource("PATTERNS")
    void writesAsJavaTimeDoes(String source) {
        TimeFormat format = TimeFormat.of(source);
        assertThat(format.table()).isNotEmpty();
        TextCell text = (TextCell) Cell.of(Type.STRING);
        for (int i = 0; i < 1000; i++) {
            Instant instant = instant();
            Zone zone = ZONES.get(random.nextInt(ZONES.size()));
            assertThat(outcome(text, () -> format.write(instant.getEpochSecond(), instant.getNano(), zone, text)))
                    .isEqualTo(outcome(text, () -> text.set(format.format(instant.atZone(zone.id())))));
        }
    }

    @ParameterizedTest
    @FieldSource("PATTERNS")
    void readsAsJavaTimeDoes(String source) {
        DateTimeFormatter writer = DateTimeFormatter.ofPattern(source, Locale.ENGLISH);
        List<TimePattern> patterns = List.of(TimePattern.of(source, null), TimePattern.of(source, 1950));
        StepReader reader = new StepReader();
        int quick = 0;
        for (int i = 0; i < 3000; i++) {
            Zone zone = ZONES.get(random.nextInt(ZONES.size()));
            StringBuilder damaged = new StringBuilder(writer.format(instant().atZone(zone.id())));
            int at = random.nextInt(damaged.length());
            String text = i % 2 == 0
                    ? damaged.toString()
                    : damaged.replace(
                                    at,
                                    at + random.nextInt(2),
                                    List.of("", "0", "1", "3", "9", "-", "a").get(random.nextInt(7)))
                            .toString();
            byte[] bytes = text.getBytes(UTF_8);
            TimePattern pattern = patterns.get(random.nextInt(2));
            Cell own = Cell.of(pattern.type());
            assertThat(pattern.reads((TextCell) Cells.holding(Type.STRING, text), reader))
                    .as(text)
                    .isEqualTo(!outcome(own, () -> pattern.parse(text, own)).startsWith("bad"));
            for (Type type : TYPES) {
                Cell cell = Cell.of(type);
                if (pattern.parseQuickly(bytes, 0, bytes.length, zone, cell, reader)) {
                    quick++;
                    assertThat(cell.toString()).as("%s as %s", text, type).isEqualTo(outcome(cell, () -> pattern.parse(
                                    text, type, zone.id())
                            .store(cell, zone.id(), text)));
                }
            }
        }
        assertThat(quick).isGreaterThan(300);
    }

    @Test
    void aZonesTableHasTheOffsetsOfItsRules() {
        for (String id : new TreeSet<>(ZoneId.getAvailableZoneIds())) {
            ZoneRules rules = ZoneId.of(id).getRules();
            Zone zone = new Zone(ZoneId.of(id));
            for (int i = 0; i < 40; i++) {
                Instant any = instant();
                ZoneOffsetTransition change = rules.nextTransition(any);
                long near = change == null || i % 4 == 0
                        ? any.getEpochSecond()
                        : change.toEpochSecond() + random.nextInt(3) - 1;
                assertThat(zone.offset(near))
                        .as(id)
                        .isEqualTo(rules.getOffset(Instant.ofEpochSecond(near)).getTotalSeconds());
                long local = near + zone.offset(near) + 1800L * (random.nextInt(5) - 2);
                List<ZoneOffset> valid = rules.getValidOffsets(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC));
                assertThat(zone.instant(local))
                        .as(id)
                        .isEqualTo(
                                valid.size() == 1
                                        ? local - valid.get(0).getTotalSeconds()
                                        : valid.isEmpty() ? Zone.SKIPPED : Zone.REPEATED);
            }
        }
    }

    private Instant instant() {
        long second = random.nextInt(4) == 0
                ? random.nextLong(-62_135_596_800L, 253_402_300_799L)
                : random.nextLong(-3_000_000_000L, 5_000_000_000L);
        return Instant.ofEpochSecond(second, random.nextInt(1_000_000_000));
    }

    private static String outcome(Cell cell, Runnable filling) {
        try {
            filling.run();
            return cell.toString();
        } catch (BadRowException e) {
            return "bad: " + e.getMessage();
        }
    }
}
