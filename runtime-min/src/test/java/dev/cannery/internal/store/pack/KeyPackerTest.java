package dev.cannery.internal.store.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeyPackerTest {
    @Test
    void keysOrderAsTheirValuesDoWithNullLast() {
        ascending(Type.BIGINT, Long.MIN_VALUE, -257L, -256L, -2L, -1L, 0L, 1L, 255L, 256L, Long.MAX_VALUE);
        ascending(
                Type.BIGINT_UNSIGNED,
                0L,
                Long.MAX_VALUE,
                BigInteger.TWO.pow(63),
                new BigInteger("18446744073709551615"));
        ascending(Type.DOUBLE, Double.NEGATIVE_INFINITY, -1.5, -1e-300, 0.0, 2.0, Double.POSITIVE_INFINITY, Double.NaN);
        ascending(Type.decimal(40, 0), BigInteger.TEN.pow(30).negate(), -257, -256, -1, 0, 128, BigInteger.TEN.pow(30));
        ascending(Type.STRING, "", "\0", "\0\0", "\1", "\2", "a", "a\0", "ab", "é", "\uFFFD", "😀");
        ascending(Type.BOOLEAN, false, true);
        ascending(Type.DATE, LocalDate.of(1, 1, 1), LocalDate.EPOCH, LocalDate.of(9999, 1, 1));
        ascending(Type.TIMESTAMP_TZ, Instant.ofEpochSecond(-1, 5), Instant.EPOCH, Instant.ofEpochSecond(0, 1));
        ascending(Type.array(Type.INT), List.of(), List.of(1), List.of(1, 0), Arrays.asList(1, null), List.of(2));
    }

    @Test
    void equalValuesOfDifferentTypesAreOneKey() {
        for (long value : new long[] {0, -1, 127, -128}) {
            assertThat(key(Type.TINYINT, value, false))
                    .isEqualTo(key(Type.BIGINT, value, false))
                    .isEqualTo(key(Type.decimal(10, 0), value, false))
                    .isEqualTo(key(Type.decimal(40, 0), value, false));
        }
        assertThat(key(Type.BIGINT_UNSIGNED, 200, false)).isEqualTo(key(Type.SMALLINT, 200, false));
        assertThat(key(Type.DOUBLE, -0.0, false)).isEqualTo(key(Type.FLOAT, 0.0, false));
        assertThat(key(Type.BIGINT_UNSIGNED, new BigInteger("18446744073709551615"), false))
                .isNotEqualTo(key(Type.BIGINT, -1, false));
    }

    @Test
    void theOrderOfAMapsEntriesDoesNotCount() {
        TreeMap<String, Integer> map = new TreeMap<>(Map.of("a", 1, "b", 2));
        Type type = Type.map(Type.STRING, Type.INT);
        assertThat(key(type, map, false)).isEqualTo(key(type, map.descendingMap(), false));
    }

    private static void ascending(Type type, Object... values) {
        for (int i = 0; i < values.length; i++) {
            for (boolean descending : new boolean[] {false, true}) {
                byte[] key = key(type, values[i], descending);
                assertThat(Arrays.compareUnsigned(key, key(type, null, descending)))
                        .isNegative();
                for (int j = 0; j < i; j++) {
                    byte[] lesser = key(type, values[j], descending);
                    assertThat(Integer.signum(Arrays.compareUnsigned(lesser, key)))
                            .as("%s and %s", values[j], values[i])
                            .isEqualTo(descending ? 1 : -1);
                    assertThat(Arrays.mismatch(lesser, key)).isLessThan(Math.min(lesser.length, key.length));
                }
            }
        }
    }

    private static byte[] key(Type type, Object value, boolean descending) {
        Row row = new Row(Schema.of(new Column("k", type)));
        row.cell(0).setValue(value);
        Buffer bytes = new Buffer(0);
        new KeyPacker(row, List.of("k"), descending ? List.of("k") : List.of()).pack(bytes);
        return Arrays.copyOf(bytes.array(), bytes.length());
    }
}
